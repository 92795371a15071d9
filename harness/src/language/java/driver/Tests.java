// Runs some of the tests of one file, or lists them all.
// Usage: java turnmark.Tests run|list ENGINE,ENGINE FILE_CLASS,OTHER_CLASS NAME_PART...
package turnmark;

import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Chooses tests by name and reports them, whichever JUnit finds and runs them. */
public final class Tests {
    /** One version of JUnit. It is compiled only where that version is installed. */
    interface Engine {
        /** Offers each test of these classes to `tests`, in order, and runs those that it wants. */
        void run(List<Class<?>> classes, Tests tests);
    }

    private final Case now = Case.current;
    private final boolean isListing;
    private final List<String> wanted;
    private final List<Class<?>> topLevel = new ArrayList<>();
    private final Set<List<String>> offered = new LinkedHashSet<>();
    private final Set<List<String>> chosen = new LinkedHashSet<>();
    private boolean hasReported;

    private Tests(String[] args) throws ClassNotFoundException {
        isListing = args[0].equals("list");
        wanted = Arrays.asList(args).subList(3, args.length);
        for (String name : args[2].split(",")) {
            topLevel.add(now.find(name));
        }
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        // A test that JUnit has timed out may still be running.
        Runtime.getRuntime().halt(run(args));
    }

    /** Stands in for a part of a test file that does not compile; see gaps.rs. A test may catch the error. */
    public static Error gap(int number) {
        Case.current.gap = number;
        return new Error();
    }

    static int run(String[] args) throws ReflectiveOperationException {
        Driver.prepareCase();
        Tests tests = new Tests(args);
        List<Class<?>> classes = new ArrayList<>();
        for (Class<?> owner : tests.topLevel) {
            addWithStaticMembers(owner, classes);
        }
        for (String engine : args[1].split(",")) {
            ((Engine) MainMethod.instance(Class.forName("turnmark." + engine))).run(classes, tests);
        }
        tests.finish();
        return 0;
    }

    /** The parts of a class's name, from the outermost class inwards. */
    static List<String> parts(String className) {
        return new ArrayList<>(Arrays.asList(className.substring(className.lastIndexOf('.') + 1).split("\\$")));
    }

    /** The methods of the file's own class that have the wanted name. None if other tests may have to run before them. */
    List<Method> wantedMethods() {
        List<Method> methods = new ArrayList<>();
        if (wanted.size() == 1 && !buildsOnEarlierTests(topLevel.get(0))) {
            for (Method method : topLevel.get(0).getDeclaredMethods()) {
                if (method.getName().equals(withoutParameters(wanted.get(0)))) {
                    methods.add(method);
                }
            }
        }
        return methods;
    }

    /** Whether to run a test. `path` goes from its outermost class to its method. */
    boolean wants(List<String> path, String title, Class<?> owner) {
        offered.add(shortened(path));
        if (isListing) {
            return false;
        }
        List<String> names = new ArrayList<>(wanted);
        if (!names.isEmpty()) {
            String last = names.remove(names.size() - 1);
            names.add(last.equals(title) ? path.get(path.size() - 1) : withoutParameters(last));
        }
        if (startsWith(path, names) || startsWith(shortened(path), names)) {
            chosen.add(path);
            return true;
        }
        List<String> classes = names.subList(0, names.size() - 1);
        List<String> own = path.subList(0, path.size() - 1);
        boolean isBeside = own.equals(classes) || shortened(own).equals(classes);
        return chosen.isEmpty() && isBeside && buildsOnEarlierTests(owner);
    }

    /** Reports a test that has ended. `parameters` is empty, or tells its runs apart, as `[2]` or `[2] 100, 10`. */
    void ended(List<String> path, String parameters, Verdict verdict) {
        String last = wanted.isEmpty() ? "" : wanted.get(wanted.size() - 1);
        boolean namesOneRun = last.startsWith(path.get(path.size() - 1) + "[");
        if (chosen.contains(path) && (!namesOneRun || parameters.startsWith(last.substring(last.indexOf('['))))) {
            List<String> name = new ArrayList<>(path);
            name.add(name.remove(name.size() - 1) + parameters);
            report(shortened(name), verdict);
        }
        now.gap = -1;
        now.printed.take();
    }

    /** Reports what became of the class or the method around the tests, such as a failure of its set-up. */
    void endedAround(Verdict verdict) {
        report(wanted, verdict);
    }

    /** Reports a class that JUnit will not run, which is the suite's fault. */
    void refused(String why) {
        hasReported = true;
        now.answer("\"unusable\":" + JsonWriter.text(why));
    }

    private void report(List<String> name, Verdict verdict) {
        hasReported = true;
        if (now.gap >= 0) {
            now.note("gap " + now.gap);
        } else {
            String printed = JsonWriter.text(now.printed.take());
            now.answer(verdict.fields(name, topLevel) + ",\"printed\":" + printed);
        }
    }

    private void finish() {
        List<String> names = new ArrayList<>();
        for (List<String> path : offered) {
            names.add(String.join("::", path));
            if (isListing) {
                now.answer("\"test\":{\"within\":" + JsonWriter.value(path) + ",\"outcome\":\"found\"}");
            }
        }
        if (!isListing && chosen.isEmpty() && !hasReported) {
            now.answer("\"missing\":" + JsonWriter.value(names));
        }
        now.event("finished");
    }

    /** A name leaves out the class that the file is named for. */
    private List<String> shortened(List<String> path) {
        return path.get(0).equals(topLevel.get(0).getSimpleName()) ? path.subList(1, path.size()) : path;
    }

    private static boolean startsWith(List<String> path, List<String> start) {
        return path.size() >= start.size() && path.subList(0, start.size()).equals(start);
    }

    static String withoutParameters(String name) {
        int end = 0;
        while (end < name.length() && "[(".indexOf(name.charAt(end)) < 0) {
            end++;
        }
        return name.substring(0, end);
    }

    /** Whether the class fixes the order of its tests, and gives them something to share. */
    private static boolean buildsOnEarlierTests(Class<?> owner) {
        boolean isOrdered = false;
        boolean shares = false;
        for (Annotation annotation : owner.getAnnotations()) {
            String name = annotation.annotationType().getSimpleName();
            isOrdered |= name.equals("TestMethodOrder") || name.equals("FixMethodOrder");
            shares |= name.equals("TestInstance");
        }
        for (Field field : isOrdered ? owner.getDeclaredFields() : new Field[0]) {
            boolean isConstant = Modifier.isFinal(field.getModifiers())
                    && (field.getType().isPrimitive() || field.getType() == String.class);
            shares |= Modifier.isStatic(field.getModifiers()) && !isConstant;
        }
        return isOrdered && shares;
    }

    private static void addWithStaticMembers(Class<?> owner, List<Class<?>> classes) {
        classes.add(owner);
        for (Class<?> member : owner.getDeclaredClasses()) {
            if (Modifier.isStatic(member.getModifiers())) {
                addWithStaticMembers(member, classes);
            }
        }
    }
}
