// Runs a case's steps on a student's Java classes, speaking docs/protocol.md.
// Usage: java turnmark.Driver PROGRAM_CLASS MAIN_CLASS_OR_DASH OTHER,CLASSES ARGS...
// Lambdas, streams, regexes and `+` on strings each slow the JVM's start, so only failures use them.
package turnmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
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
                boolean isOurs = frame.getClassName().startsWith(Driver.class.getName());
                if (frame.getModuleName() == null && frame.getFileName() != null && !isOurs && shown++ < MOST_FRAMES) {
                    trace.append("\tat ").append(frame).append('\n');
                }
            }
        }
        return trace.toString();
    }

    /** Standard output, passed on at once and copied up to a limit. */
    private static final class Printed extends OutputStream {
        private static final int MOST_BYTES = 1 << 20;
        private final OutputStream out = new FileOutputStream(FileDescriptor.out);
        private final ByteArrayOutputStream copy = new ByteArrayOutputStream();

        @Override
        public void write(int oneByte) throws IOException {
            write(new byte[] {(byte) oneByte}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int from, int count) throws IOException {
            out.write(bytes, from, count);
            copy.write(bytes, from, Math.min(count, MOST_BYTES - copy.size()));
        }

        String take() {
            System.out.flush();
            String text = copy.toString(UTF_8);
            copy.reset();
            return text;
        }
    }

    /** JSON arguments converted for one overload. The less they had to change, the lower the cost. */
    private static final class Arguments {
        private static final int IMPOSSIBLE = 1 << 20;
        /** In order of preference for a whole number. A fraction takes only those from `double` on. */
        private static final List<Class<?>> NUMBERS = List.of(int.class, Integer.class, long.class, Long.class,
                short.class, Short.class, byte.class, Byte.class, BigInteger.class,
                double.class, Double.class, float.class, Float.class, BigDecimal.class);

        final Executable receiver;
        final Object[] values;
        private long cost;

        private Arguments(Executable receiver, List<?> args, boolean packed) {
            this.receiver = receiver;
            Type[] types = receiver.getGenericParameterTypes();
            values = new Object[receiver.getParameterCount()];
            int fixed = values.length - (packed ? 1 : 0);
            boolean fits = types.length == values.length && (packed ? args.size() >= fixed : args.size() == fixed);
            cost = !fits ? IMPOSSIBLE : packed ? 100 : 0;
            for (int index = 0; fits && index < values.length; index++) {
                Object arg = index < fixed ? args.get(index) : args.subList(fixed, args.size());
                values[index] = convert(arg, types[index]);
            }
        }

        /** Null if none fits. Reflection lists overloads in no fixed order, so their parameters settle a tie. */
        static Arguments best(List<Executable> candidates, List<?> args) {
            Arguments best = null;
            for (Executable candidate : candidates) {
                Arguments next = new Arguments(candidate, args, false);
                if (next.cost >= IMPOSSIBLE && candidate.isVarArgs()) {
                    next = new Arguments(candidate, args, true);
                }
                if (next.cost < IMPOSSIBLE && candidate.trySetAccessible() && (best == null || next.beats(best))) {
                    best = next;
                }
            }
            return best;
        }

        private boolean beats(Arguments other) {
            return cost != other.cost ? cost < other.cost : parameters().compareTo(other.parameters()) < 0;
        }

        private String parameters() {
            return Arrays.toString(receiver.getParameterTypes());
        }

        private Object convert(Object value, Type type) {
            Type raw = type instanceof ParameterizedType ? ((ParameterizedType) type).getRawType() : type;
            Class<?> kind = raw instanceof Class ? (Class<?>) raw : Object.class;
            if (value == null) {
                return at(kind.isPrimitive() ? IMPOSSIBLE : 0, null);
            }
            if (value instanceof Number) {
                return number((Number) value, kind);
            }
            if (value instanceof List) {
                return list((List<?>) value, kind, type);
            }
            if (value instanceof Map) {
                return map((Map<?, ?>) value, kind, type);
            }
            if (value instanceof String && (kind == char.class || kind == Character.class)) {
                return ((String) value).length() == 1 ? at(1, ((String) value).charAt(0)) : at(IMPOSSIBLE, null);
            }
            for (Object constant : kind.isEnum() ? kind.getEnumConstants() : new Object[0]) {
                if (((Enum<?>) constant).name().equals(value)) {
                    return at(2, constant);
                }
            }
            boolean exact = kind == value.getClass() || (kind == boolean.class && value instanceof Boolean);
            return at(exact ? 0 : kind.isInstance(value) ? 20 : IMPOSSIBLE, value);
        }

        private Object number(Number value, Class<?> kind) {
            int rank = NUMBERS.indexOf(kind);
            int bits = value instanceof BigInteger ? ((BigInteger) value).bitLength() : Integer.MAX_VALUE;
            if (rank < 0) {
                Object boxed = bits < 32 ? (Object) value.intValue() : bits < 64 ? (Object) value.longValue() : value;
                return at(kind.isInstance(boxed) ? 20 : IMPOSSIBLE, boxed);
            }
            Object[] forms = {value.intValue(), value.longValue(), value.shortValue(), value.byteValue()};
            int[] widths = {Integer.SIZE, Long.SIZE, Short.SIZE, Byte.SIZE};
            if (rank / 2 < forms.length) {
                return at(bits < widths[rank / 2] ? rank : IMPOSSIBLE, forms[rank / 2]);
            }
            if (kind == BigInteger.class || kind == BigDecimal.class) {
                Object big = kind == BigDecimal.class ? new BigDecimal(value.toString()) : value;
                return at(kind.isInstance(big) ? rank : IMPOSSIBLE, big);
            }
            boolean single = kind == float.class || kind == Float.class;
            return at(rank, single ? (Object) value.floatValue() : (Object) value.doubleValue());
        }

        private Object list(List<?> items, Class<?> kind, Type type) {
            long before = cost;
            long dearest = 0;
            List<Object> converted = new ArrayList<>();
            for (Object item : items) {
                cost = 0;
                converted.add(convert(item, kind.isArray() ? kind.getComponentType() : parameter(type, 0)));
                dearest = Math.max(dearest, cost);
            }
            cost = before + dearest;
            if (cost >= IMPOSSIBLE) {
                return null;
            }
            if (kind.isArray()) {
                Object array = Array.newInstance(kind.getComponentType(), converted.size());
                for (int index = 0; index < converted.size(); index++) {
                    Array.set(array, index, converted.get(index));
                }
                return array;
            }
            Object made = kind.isInstance(converted) ? converted
                    : kind.isAssignableFrom(LinkedList.class) ? new LinkedList<>(converted)
                    : kind == TreeSet.class ? new TreeSet<>(converted) : new LinkedHashSet<>(converted);
            return at(kind.isInstance(made) ? 1 : IMPOSSIBLE, made);
        }

        private Object map(Map<?, ?> entries, Class<?> kind, Type type) {
            Map<Object, Object> converted = new LinkedHashMap<>();
            Type keyType = parameter(type, 0);
            long before = cost;
            for (Map.Entry<?, ?> entry : entries.entrySet()) {
                Object key = NUMBERS.contains(keyType) ? JsonReader.number((String) entry.getKey()) : entry.getKey();
                cost += key == null ? IMPOSSIBLE : 0;
                converted.put(convert(key, keyType), convert(entry.getValue(), parameter(type, 1)));
                cost = cost >= IMPOSSIBLE ? IMPOSSIBLE : before;
            }
            Object made = kind.isInstance(converted) || cost >= IMPOSSIBLE ? converted : new TreeMap<>(converted);
            return at(kind.isInstance(made) ? 1 : IMPOSSIBLE, made);
        }

        private static Type parameter(Type type, int index) {
            Type[] all = type instanceof ParameterizedType ? ((ParameterizedType) type).getActualTypeArguments() : null;
            return all != null && index < all.length ? all[index] : Object.class;
        }

        private Object at(int price, Object value) {
            cost += price;
            return value;
        }
    }

    /** Reads the steps file, which turnmark wrote, so it is known to be well formed. */
    private static final class JsonReader {
        private final String text;
        private int at;

        JsonReader(String text) {
            this.text = text;
        }

        Object value() {
            if (takes('{')) {
                Map<Object, Object> map = new LinkedHashMap<>();
                while (!takes('}')) {
                    map.put(value(), value());
                }
                return map;
            }
            if (takes('[')) {
                List<Object> list = new ArrayList<>();
                while (!takes(']')) {
                    list.add(value());
                }
                return list;
            }
            if (takes('"')) {
                return string();
            }
            int start = at;
            while (",]} \t\r\n".indexOf(text.charAt(at)) < 0) {
                at++;
            }
            String word = text.substring(start, at);
            return word.equals("null") ? null : word.endsWith("e") ? (Object) word.equals("true") : number(word);
        }

        /** Null if it is not one. */
        static Number number(String word) {
            try {
                boolean whole = word.indexOf('.') < 0 && word.indexOf('e') < 0 && word.indexOf('E') < 0;
                return whole ? new BigInteger(word) : Double.valueOf(word);
            } catch (NumberFormatException notANumber) {
                return null;
            }
        }

        private boolean takes(char wanted) {
            while (",: \t\r\n".indexOf(text.charAt(at)) >= 0) {
                at++;
            }
            boolean found = text.charAt(at) == wanted;
            at += found ? 1 : 0;
            return found;
        }

        private String string() {
            StringBuilder out = new StringBuilder();
            for (char next = text.charAt(at++); next != '"'; next = text.charAt(at++)) {
                if (next != '\\') {
                    out.append(next);
                } else if (text.charAt(at) == 'u') {
                    out.append((char) Integer.parseInt(text.substring(at + 1, at + 5), 16));
                    at += 5;
                } else {
                    out.append("\b\f\n\r\t\"\\/".charAt("bfnrt\"\\/".indexOf(text.charAt(at++))));
                }
            }
            return out.toString();
        }
    }

    /** Writes a value in the protocol's neutral form, never through a student's equals or toString. */
    private static final class JsonWriter {
        private static final int MOST_DEPTH = 32;
        private static final int MOST_CHARACTERS = 2_000_000;
        private static final int MOST_BITS = 14_000;

        private final StringBuilder out = new StringBuilder();
        private final Object[] inside = new Object[MOST_DEPTH];
        /** What the value is, once it has proved impossible to write. */
        private String refusal;

        static String value(Object value) {
            JsonWriter writer = new JsonWriter();
            writer.write(value, 0);
            return writer.refusal == null ? writer.out.toString() : other(writer.refusal);
        }

        static String text(String text) {
            StringBuilder out = new StringBuilder("\"");
            for (char next : new String(text.getBytes(UTF_8), UTF_8).toCharArray()) {
                if (next < ' ') {
                    out.append(next < 16 ? "\\u000" : "\\u00").append(Integer.toHexString(next));
                } else {
                    out.append(next == '"' || next == '\\' ? "\\" : "").append(next);
                }
            }
            return out.append('"').toString();
        }

        private static String other(String description) {
            return "{\"other\":" + text(description) + "}";
        }

        private void write(Object value, int depth) {
            if (value == null || value instanceof Boolean) {
                out.append(value);
            } else if (value instanceof String || value instanceof Character) {
                string(value.toString());
            } else if (value instanceof Enum) {
                string(((Enum<?>) value).name());
            } else if (value instanceof Number && value.getClass().getName().startsWith("java.")) {
                number((Number) value);
            } else if (value instanceof Collection || value instanceof Map || value.getClass().isArray()) {
                container(value, depth);
            } else {
                out.append(other("an object of type " + value.getClass().getSimpleName()));
            }
            if (refusal == null && out.length() > MOST_CHARACTERS) {
                refusal = "a value too large to compare";
            }
        }

        private void string(String text) {
            if (text.length() > MOST_CHARACTERS) {
                refusal = "a string too long to compare";
            } else {
                boolean valid = new String(text.getBytes(UTF_8), UTF_8).equals(text);
                out.append(valid ? text(text) : other("a string that is not valid Unicode"));
            }
        }

        private void number(Number number) {
            int bits = number instanceof BigInteger ? ((BigInteger) number).bitLength() : 0;
            if (bits > MOST_BITS) {
                out.append(other("a whole number of more than 4,000 digits"));
            } else if (bits >= Long.SIZE) {
                out.append("{\"number\":\"").append(number).append("\"}");
            } else if (Double.isFinite(number.doubleValue())) {
                out.append(number);
            } else {
                double odd = number.doubleValue();
                out.append("{\"number\":\"").append(odd > 0 ? "inf" : odd < 0 ? "-inf" : "nan").append("\"}");
            }
        }

        private void container(Object value, int depth) {
            for (int level = 0; level < depth; level++) {
                refusal = inside[level] == value ? "a collection that contains itself" : refusal;
            }
            refusal = refusal == null && depth == MOST_DEPTH ? "a value nested more than 32 deep" : refusal;
            if (refusal != null) {
                return;
            }
            inside[depth] = value;
            boolean isMap = value instanceof Map;
            out.append(isMap ? "{\"map\":[" : value instanceof Set ? "{\"set\":[" : "[");
            if (value.getClass().isArray()) {
                for (int index = 0; index < Array.getLength(value) && refusal == null; index++) {
                    item(Array.get(value, index), depth);
                }
            } else {
                for (Object item : isMap ? ((Map<?, ?>) value).entrySet() : (Collection<?>) value) {
                    if (isMap) {
                        separate().append('[');
                        item(((Map.Entry<?, ?>) item).getKey(), depth);
                        item(((Map.Entry<?, ?>) item).getValue(), depth);
                        out.append(']');
                    } else {
                        item(item, depth);
                    }
                    if (refusal != null) {
                        return;
                    }
                }
            }
            out.append(isMap || value instanceof Set ? "]}" : "]");
        }

        private void item(Object item, int depth) {
            separate();
            write(item, depth + 1);
        }

        private StringBuilder separate() {
            return out.charAt(out.length() - 1) == '[' ? out : out.append(',');
        }
    }
}

/** Standard input where turnmark cannot see a read: it prints a sign before each. */
final class Keyboard extends FileInputStream {
    private final FileOutputStream screen = new FileOutputStream(FileDescriptor.out);
    private final byte[] sign;

    Keyboard(byte[] sign) {
        super(FileDescriptor.in);
        this.sign = sign;
    }

    @Override
    public int read(byte[] buffer, int start, int length) throws IOException {
        screen.write(sign);
        return super.read(buffer, start, length);
    }
}
