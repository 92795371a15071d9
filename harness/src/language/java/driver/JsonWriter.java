package turnmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.reflect.Array;
import java.math.BigInteger;
import java.util.Collection;
import java.util.Map;
import java.util.Set;

/** Writes a value in the protocol's neutral form, never through a student's equals or toString. */
final class JsonWriter {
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
