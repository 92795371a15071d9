// Runs a case's steps on a student's Java classes, speaking docs/protocol.md.
// Usage: java turnmark.Driver PROGRAM_CLASS MAIN_CLASS_OR_DASH OTHER,CLASSES ARGS...
// Lambdas, streams, regexes and `+` on strings each slow the JVM's start, so only failures use them.
package turnmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The thread itself runs only as a shutdown hook, to do the steps after a main that calls System.exit. */
public final class Driver extends Thread {
    private static final int MOST_FRAMES = 40;
    private static final int MOST_CAUSES = 5;

    private final List<String> classNames = new ArrayList<>();
    private final Printed printed = new Printed();
    private List<?> steps = List.of();
    private Class<?> program;
    private Object target;
    private boolean finished;
    /** Given up to make room for reporting an OutOfMemoryError. */
    private byte[] reserve = new byte[1 << 20];

    public static void main(String[] args) throws IOException {
        Driver driver = new Driver();
        boolean runsMain = true;
        String stepsFile = System.getenv("TURNMARK_STEPS");
        if (stepsFile != null) {
            try (FileInputStream in = new FileInputStream(stepsFile)) {
                Map<?, ?> plan = (Map<?, ?>) new JsonReader(new String(in.readAllBytes(), UTF_8)).value();
                driver.steps = (List<?>) plan.get("steps");
                runsMain = Boolean.TRUE.equals(plan.get("main"));
            }
        }
        System.setOut(new PrintStream(driver.printed, true, UTF_8));
        if (System.getenv("TURNMARK_WAITING") != null) {
            System.setIn(new BufferedInputStream(new Keyboard(System.getenv("TURNMARK_WAITING").getBytes(UTF_8))));
        }
        driver.load(args, runsMain);
        driver.run();
    }

    private void load(String[] args, boolean runsMain) {
        classNames.add(args[0]);
        classNames.addAll(Arrays.asList(args[2].split(",")));
        classNames.add(args[1]);
        classNames.removeAll(List.of("", "-"));
        try {
            program = Class.forName(args[0]);
            if (runsMain) {
                Method main = Class.forName(args[1].equals("-") ? args[0] : args[1]).getMethod("main", String[].class);
                main.setAccessible(true);
                Runtime.getRuntime().addShutdownHook(this);
                main.invoke(null, (Object) Arrays.copyOfRange(args, 3, args.length));
                Runtime.getRuntime().removeShutdownHook(this);
            }
        } catch (ReflectiveOperationException | Error error) {
            reserve = null;
            Runtime.getRuntime().removeShutdownHook(this);
            System.err.print("Exception in thread \"main\" " + trace(unwrap(error)));
            System.exit(1);
        }
    }

    @Override
    public void run() {
        if (steps.isEmpty()) {
            return;
        }
        try (FileOutputStream results = new FileOutputStream(System.getenv("TURNMARK_RESULTS"), true)) {
            results.write("{\"event\":\"loaded\"}\n".getBytes(UTF_8));
            printed.take();
            for (int index = 0; index < steps.size() && !finished; index++) {
                StringBuilder line = new StringBuilder("{").append(attempt((Map<?, ?>) steps.get(index)));
                line.append(",\"printed\":").append(JsonWriter.text(printed.take())).append("}\n");
                results.write(line.toString().getBytes(UTF_8));
            }
        } catch (IOException error) {
            throw new IllegalStateException("cannot write the results", error);
        }
    }

    /** The fields of one step's line. */
    private String attempt(Map<?, ?> step) {
        List<?> args = step.get("args") == null ? List.of() : (List<?>) step.get("args");
        try {
            if (step.get("new") != null) {
                return construct((String) step.get("new"), args);
            }
            return step.get("get") != null ? get((String) step.get("get")) : call((String) step.get("call"), args);
        } catch (ReflectiveOperationException | RuntimeException | Error error) {
            reserve = null;
            return raised(unwrap(error));
        }
    }

    private String construct(String name, List<?> args) throws ReflectiveOperationException {
        List<String> known = new ArrayList<>(classNames);
        for (Class<?> nested : program.getDeclaredClasses()) {
            known.add(nested.getName());
        }
        Set<String> names = new TreeSet<>();
        for (String full : known) {
            String simple = full.substring(Math.max(full.lastIndexOf('.'), full.lastIndexOf('$')) + 1);
            if (simple.equals(name) || full.equals(name)) {
                List<Executable> constructors = Arrays.asList(Class.forName(full).getDeclaredConstructors());
                Arguments best = Arguments.best(constructors, args);
                if (best == null) {
                    return signatures(name, constructors);
                }
                target = ((Constructor<?>) best.receiver).newInstance(best.values);
                return "\"value\":null";
            }
            names.add(simple);
        }
        return stop("missing", names);
    }

    private String call(String name, List<?> args) throws ReflectiveOperationException {
        List<Method> methods = new ArrayList<>();
        for (Class<?> owner : lineage()) {
            methods.addAll(Arrays.asList(owner.getDeclaredMethods()));
        }
        methods.addAll(Arrays.asList(subject().getMethods()));
        List<Executable> named = new ArrayList<>();
        List<Executable> usable = new ArrayList<>();
        Set<String> names = new TreeSet<>();
        for (Method method : methods) {
            if (method.isSynthetic()) {
                continue;
            }
            if (method.getName().equals(name) && method.trySetAccessible()) {
                named.add(method);
                if (isUsable(method.getModifiers())) {
                    usable.add(method);
                }
            } else if (method.getDeclaringClass() != Object.class) {
                names.add(method.getName());
            }
        }
        Arguments best = Arguments.best(usable, args);
        if (best == null) {
            return named.isEmpty() ? stop("missing", names) : signatures(name, named);
        }
        Method method = (Method) best.receiver;
        return value(method.invoke(target, best.values), method.getReturnType()).toString();
    }

    private String get(String name) throws ReflectiveOperationException {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner : lineage()) {
            fields.addAll(Arrays.asList(owner.getDeclaredFields()));
        }
        fields.addAll(Arrays.asList(subject().getFields()));
        Set<String> names = new TreeSet<>();
        for (Field field : fields) {
            if (field.isSynthetic() || !isUsable(field.getModifiers()) || !field.trySetAccessible()) {
                continue;
            }
            if (field.getName().equals(name)) {
                boolean isPrivate = Modifier.isPrivate(field.getModifiers());
                return value(field.get(target), field.getType()).append(",\"private\":").append(isPrivate).toString();
            }
            names.add(field.getName());
        }
        return stop("missing", names);
    }

    private Class<?> subject() {
        return target == null ? program : target.getClass();
    }

    private List<Class<?>> lineage() {
        List<Class<?>> classes = new ArrayList<>();
        for (Class<?> owner = subject(); owner != null && owner != Object.class; owner = owner.getSuperclass()) {
            classes.add(owner);
        }
        return classes;
    }

    private boolean isUsable(int modifiers) {
        return target != null || Modifier.isStatic(modifiers);
    }

    private static StringBuilder value(Object value, Class<?> declared) {
        Class<?> type = value == null || declared.isPrimitive() ? declared : value.getClass();
        StringBuilder fields = new StringBuilder("\"value\":").append(JsonWriter.value(value));
        return fields.append(",\"type\":").append(JsonWriter.text(type.getSimpleName()));
    }

    private String signatures(String name, List<Executable> candidates) {
        Set<String> signatures = new TreeSet<>();
        for (Executable candidate : candidates) {
            List<String> types = new ArrayList<>();
            for (Class<?> type : candidate.getParameterTypes()) {
                types.add(type.getSimpleName());
            }
            boolean needsObject = candidate instanceof Method && !isUsable(candidate.getModifiers());
            signatures.add(name + "(" + String.join(", ", types) + ")" + (needsObject ? " with no static" : ""));
        }
        return stop("signatures", signatures);
    }

    private String stop(String key, Collection<String> texts) {
        finished = true;
        return "\"" + key + "\":" + JsonWriter.value(new ArrayList<>(texts));
    }

    private static String raised(Throwable error) {
        List<String> bases = new ArrayList<>();
        for (Class<?> base = error.getClass().getSuperclass(); base != Object.class; base = base.getSuperclass()) {
            bases.add(base.getSimpleName());
        }
        return new StringBuilder("\"raised\":{\"type\":").append(JsonWriter.text(error.getClass().getSimpleName()))
                .append(",\"bases\":").append(JsonWriter.value(bases))
                .append(",\"message\":").append(JsonWriter.text(message(error)))
                .append(",\"trace\":").append(JsonWriter.text(trace(error))).append('}').toString();
    }

    private static Throwable unwrap(Throwable error) {
        return error instanceof InvocationTargetException ? error.getCause() : error;
    }

    private static String message(Throwable error) {
        String message = error.getMessage();
        return message == null ? "" : message.substring(0, Math.min(message.length(), 2000));
    }

    /** An ordinary stack trace, with only the student's frames: the library's are those in a named module. */
    private static String trace(Throwable error) {
        StringBuilder trace = new StringBuilder();
        for (int causes = 0; error != null && causes < MOST_CAUSES; causes++, error = error.getCause()) {
            trace.append(causes > 0 ? "Caused by: " : "").append(error.getClass().getName());
            trace.append(message(error).isEmpty() ? "" : ": ").append(message(error)).append('\n');
            int shown = 0;
            for (StackTraceElement frame : error.getStackTrace()) {
                boolean isOurs = frame.getClassName().startsWith("turnmark.");
                if (frame.getModuleName() == null && frame.getFileName() != null && !isOurs && shown++ < MOST_FRAMES) {
                    trace.append("\tat ").append(frame).append('\n');
                }
            }
        }
        return trace.toString();
    }
}
