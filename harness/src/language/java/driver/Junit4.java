package turnmark;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import junit.framework.TestCase;
import org.junit.ComparisonFailure;
import org.junit.Ignore;
import org.junit.Test;
import org.junit.internal.runners.ErrorReportingRunner;
import org.junit.runner.Description;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runner.notification.RunNotifier;

/** JUnit 4, which also runs the tests of JUnit 3. */
final class Junit4 extends RunListener implements Tests.Engine {
    private final Set<Description> wanted = new HashSet<>();
    private Tests tests;
    /** That of the test which is running. */
    private Verdict verdict;

    @Override
    public void run(List<Class<?>> classes, Tests reporter) {
        tests = reporter;
        for (Class<?> owner : classes) {
            Class<?> outer = owner.getEnclosingClass();
            if (hasTests(owner) && (outer == null || !outer.isAnnotationPresent(RunWith.class))) {
                run(owner);
            }
        }
    }

    private void run(Class<?> owner) {
        Runner runner = Request.aClass(owner).getRunner();
        RunNotifier notifier = new RunNotifier();
        notifier.addListener(this);
        if (runner instanceof ErrorReportingRunner || owner.isAnnotationPresent(Ignore.class)) {
            runner.run(notifier);
            return;
        }
        wanted.clear();
        offer(runner.getDescription(), owner);
        try {
            if (!wanted.isEmpty()) {
                new Wanted().apply(runner);
                runner.run(notifier);
            }
        } catch (NoTestsRemainException error) {
            throw new IllegalStateException(error);
        }
    }

    /** Whether it is wanted, or holds a test that is. */
    private boolean offer(Description description, Class<?> owner) {
        boolean isWanted = description.getMethodName() != null && tests.wants(path(description), "", owner);
        for (Description child : description.getChildren()) {
            isWanted |= offer(child, owner);
        }
        if (isWanted) {
            wanted.add(description);
        }
        return isWanted;
    }

    @Override
    public void testStarted(Description description) {
        verdict = null;
    }

    @Override
    public void testFailure(Failure failure) {
        Throwable error = failure.getException();
        // These two are how JUnit refuses a test class for its form.
        boolean isRefused = error.getClass().getSimpleName().equals("InvalidTestClassError")
                || (error.getClass() == Exception.class && error.getStackTrace()[0].getClassName().startsWith("org.junit"));
        if (isRefused && "initializationError".equals(failure.getDescription().getMethodName())) {
            tests.refused(Faults.message(error));
            return;
        }
        Verdict failed = Verdict.threw(error);
        if (error instanceof ComparisonFailure) {
            failed.comparing(((ComparisonFailure) error).getExpected(), ((ComparisonFailure) error).getActual());
        }
        note(failure.getDescription(), failed);
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        note(failure.getDescription(), Verdict.skipped(failure.getMessage()));
    }

    @Override
    public void testIgnored(Description description) {
        Ignore ignore = description.getAnnotation(Ignore.class);
        verdict = null;
        note(description, Verdict.skipped(ignore == null ? "" : ignore.value()));
        testFinished(description);
    }

    @Override
    public void testFinished(Description description) {
        if (isOneTest(description)) {
            String name = description.getMethodName();
            String parameters = name.substring(Tests.withoutParameters(name).length());
            tests.ended(path(description), parameters, verdict == null ? Verdict.passed() : verdict);
        }
    }

    private void note(Description description, Verdict latest) {
        if (!isOneTest(description)) {
            tests.endedAround(latest);
        } else if (verdict == null) {
            verdict = latest;
        }
    }

    private boolean isOneTest(Description description) {
        return description.getMethodName() != null && wanted.contains(description);
    }

    private static List<String> path(Description description) {
        List<String> path = Tests.parts(description.getClassName());
        path.add(Tests.withoutParameters(description.getMethodName()));
        return path;
    }

    private static boolean hasTests(Class<?> owner) {
        boolean hasTests = owner.isAnnotationPresent(RunWith.class) || TestCase.class.isAssignableFrom(owner);
        for (Class<?> base = owner; base != null && !hasTests; base = base.getSuperclass()) {
            for (Method method : base.getDeclaredMethods()) {
                hasTests |= method.isAnnotationPresent(Test.class);
            }
        }
        return hasTests && !Modifier.isAbstract(owner.getModifiers());
    }

    private final class Wanted extends Filter {
        @Override
        public boolean shouldRun(Description description) {
            return wanted.contains(description);
        }

        @Override
        public String describe() {
            return "the case's tests";
        }
    }
}
