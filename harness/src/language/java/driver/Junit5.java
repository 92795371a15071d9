package turnmark;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.MultipleFailuresError;

/** JUnit 5 and later. Nothing on the class path can register with it or configure it, as some of that is the student's. */
final class Junit5 implements Tests.Engine, PostDiscoveryFilter, TestExecutionListener {
    private static final Launcher LAUNCHER = LauncherFactory.create(LauncherConfig.builder()
            .enableTestEngineAutoRegistration(false)
            .enableTestExecutionListenerAutoRegistration(false)
            .enableLauncherSessionListenerAutoRegistration(false)
            .enableLauncherDiscoveryListenerAutoRegistration(false)
            .enablePostDiscoveryFilterAutoRegistration(false)
            .addTestEngines(new JupiterTestEngine())
            .build());

    /** The path of each method that runs, by its id. The runs of a method with parameters are entered as they appear. */
    private final Map<String, List<String>> paths = new HashMap<>();
    private Tests tests;

    @Override
    public void run(List<Class<?>> classes, Tests reporter) {
        tests = reporter;
        // Discovering a whole class takes longer than running one of its tests.
        List<DiscoverySelector> selectors = new ArrayList<>();
        for (Method method : tests.wantedMethods()) {
            selectors.add(DiscoverySelectors.selectMethod(classes.get(0), method));
        }
        execute(selectors);
        if (paths.isEmpty()) {
            selectors.clear();
            for (Class<?> owner : classes) {
                selectors.add(DiscoverySelectors.selectClass(owner));
            }
            execute(selectors);
        }
    }

    private void execute(List<DiscoverySelector> selectors) {
        if (!selectors.isEmpty()) {
            LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request().selectors(selectors);
            LAUNCHER.execute(request.filters(this).enableImplicitConfigurationParameters(false).build(), this);
        }
    }

    @Override
    public FilterResult apply(TestDescriptor descriptor) {
        TestSource source = descriptor.getSource().orElse(null);
        if (!(source instanceof MethodSource)) {
            return FilterResult.includedIf(!descriptor.getChildren().isEmpty());
        }
        TestDescriptor parent = descriptor.getParent().orElseThrow();
        List<String> path = path(parent);
        path.add(((MethodSource) source).getMethodName());
        paths.put(descriptor.getUniqueId().toString(), path);
        return FilterResult.includedIf(tests.wants(path, descriptor.getDisplayName(), classOf(parent)));
    }

    @Override
    public void dynamicTestRegistered(TestIdentifier test) {
        paths.put(test.getUniqueId(), paths.get(test.getParentId().orElseThrow()));
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        ended(test, Verdict.skipped(reason));
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        Throwable error = result.getThrowable().orElse(null);
        if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            ended(test, Verdict.skipped(error == null ? "" : error.getMessage()));
        } else if (error != null) {
            ended(test, failure(error));
        } else if (test.isTest()) {
            ended(test, Verdict.passed());
        }
    }

    private void ended(TestIdentifier test, Verdict verdict) {
        String id = test.getUniqueId();
        if (paths.containsKey(id)) {
            int number = id.lastIndexOf(":#");
            String index = number < 0 ? "" : "[" + id.substring(number + 2);
            String title = test.getDisplayName();
            String parameters = index.isEmpty() ? "" : title.startsWith(index) ? title : index + " " + title;
            tests.ended(paths.get(id), parameters, verdict);
        } else {
            tests.endedAround(verdict);
        }
    }

    private static Verdict failure(Throwable error) {
        if (error instanceof MultipleFailuresError && ((MultipleFailuresError) error).hasFailures()) {
            return failure(((MultipleFailuresError) error).getFailures().get(0));
        }
        Verdict verdict = Verdict.threw(error);
        if (error instanceof AssertionFailedError) {
            AssertionFailedError failed = (AssertionFailedError) error;
            if (failed.isExpectedDefined() && failed.isActualDefined()) {
                verdict.comparing(failed.getExpected().getEphemeralValue(), failed.getActual().getEphemeralValue());
            }
        }
        return verdict;
    }

    /** A nested class may be inherited, so it is named by where it runs. */
    private static List<String> path(TestDescriptor owner) {
        TestDescriptor parent = owner.getParent().orElseThrow();
        if (parent.isRoot()) {
            return Tests.parts(classOf(owner).getName());
        }
        List<String> path = new ArrayList<>(path(parent));
        path.add(classOf(owner).getSimpleName());
        return path;
    }

    private static Class<?> classOf(TestDescriptor owner) {
        return ((ClassSource) owner.getSource().orElseThrow()).getJavaClass();
    }
}
