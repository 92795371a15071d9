package turnmark;

import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * Takes a case's steps in order, and answers each. Steps that are code have been compiled into a script, which calls
 * the public methods here; see script.rs.
 */
public final class Steps implements Runnable {
    private static final int LONGEST_SHOWN = 200_000;

    private final Case now = Case.current;
    private final Members members;
    private final List<?> requests;
    private boolean stopped;

    Steps(Members members, List<?> requests) {
        this.members = members;
        this.requests = requests;
    }

    @Override
    public void run() {
        if (requests.isEmpty()) {
            return;
        }
        now.event("loaded");
        now.printed.take();
        now.step = 0;
        String script = now.variables.get("TURNMARK_SCRIPT");
        if (script == null) {
            while (now.step < requests.size() && !stopped) {
                reflect();
            }
            return;
        }
        try {
            now.find(script).getMethod("run", Steps.class).invoke(null, this);
        } catch (InvocationTargetException inDeclaration) {
            raised(inDeclaration);
        } catch (ReflectiveOperationException error) {
            throw new IllegalStateException(error);
        }
    }

    /** Does a step that is not code. False if no step can follow it. */
    public boolean reflect() {
        try {
            Members.Result result = members.attempt(request());
            answer(result.type == null ? result.fields : describe(result.value, result.type) + result.fields);
            stopped = result.type == null;
        } catch (ReflectiveOperationException | RuntimeException | Error error) {
            raised(error);
        }
        return !stopped;
    }

    public void raised(Throwable error) {
        answer(Faults.raised(error));
    }

    public void done() {
        answer(describe(null, void.class));
    }

    public void gave(Object value) {
        answer(describe(value, Object.class));
    }

    public void gave(boolean value) {
        answer(describe(value, boolean.class));
    }

    public void gave(char value) {
        answer(describe(value, char.class));
    }

    public void gave(byte value) {
        answer(describe(value, byte.class));
    }

    public void gave(short value) {
        answer(describe(value, short.class));
    }

    public void gave(int value) {
        answer(describe(value, int.class));
    }

    public void gave(long value) {
        answer(describe(value, long.class));
    }

    public void gave(float value) {
        answer(describe(value, float.class));
    }

    public void gave(double value) {
        answer(describe(value, double.class));
    }

    private Map<?, ?> request() {
        return (Map<?, ?>) requests.get(now.step);
    }

    private void answer(String fields) {
        now.answer(fields + ",\"printed\":" + JsonWriter.text(now.printed.take()));
        now.step++;
    }

    private String describe(Object value, Class<?> declared) {
        Class<?> type = value == null || declared.isPrimitive() ? declared : value.getClass();
        String fields = "\"value\":" + (request().containsKey("discard") ? "null" : JsonWriter.value(value))
                + ",\"type\":" + JsonWriter.text(type.getSimpleName());
        return request().containsKey("show") ? fields + ",\"shows\":" + JsonWriter.text(shown(value)) : fields;
    }

    /** As `println` shows it, but an array by its elements. */
    private static String shown(Object value) {
        String inBrackets = Arrays.deepToString(new Object[] {value});
        return inBrackets.substring(1, Math.min(inBrackets.length() - 1, LONGEST_SHOWN));
    }
}
