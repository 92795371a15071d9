package turnmark;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the steps file, which turnmark wrote, so it is known to be well formed. */
final class JsonReader {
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
