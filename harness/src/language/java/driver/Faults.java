package turnmark;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Describes exceptions without the frames of the driver or of a test framework. */
final class Faults {
    private static final int MOST_FRAMES = 40;
    private static final int MOST_CAUSES = 5;
    private static final int LONGEST_MESSAGE = 20_000;
    private static final List<String> TOOLS =
            List.of("turnmark.", "org.junit.", "junit.", "org.opentest4j.", "org.assertj.", "org.hamcrest.");
    /** Given up to make room for reporting an OutOfMemoryError. */
    private static byte[] reserve;

    private Faults() {}

    static void keepReserve() {
        reserve = reserve == null ? new byte[1 << 20] : reserve;
    }

    /** Whether it is in the student's code or the suite's. The library's frames are those in a named module. */
    static boolean isOwn(StackTraceElement frame) {
        for (String tool : TOOLS) {
            if (frame.getClassName().startsWith(tool)) {
                return false;
            }
        }
        return frame.getModuleName() == null && frame.getFileName() != null;
    }

    /** Prints what `java` would, and gives the status with which it would end. */
    static int printUncaught(Throwable thrown) {
        reserve = null;
        Throwable error = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
        Throwable cause = error;
        for (int causes = 0; cause != null && causes < MOST_CAUSES; causes++, cause = cause.getCause()) {
            StackTraceElement[] frames = cause.getStackTrace();
            int kept = frames.length;
            while (kept > 0 && !isOwn(frames[kept - 1])) {
                kept--;
            }
            cause.setStackTrace(Arrays.copyOf(frames, kept));
        }
        System.err.print("Exception in thread \"main\" ");
        error.printStackTrace();
        return 1;
    }

    /** The `raised` field of an answer. */
    static String raised(Throwable thrown) {
        reserve = null;
        Throwable error = thrown;
        while (error.getCause() != null
                && (error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError)) {
            error = error.getCause();
        }
        List<String> bases = new ArrayList<>();
        for (Class<?> base = error.getClass().getSuperclass(); base != Object.class; base = base.getSuperclass()) {
            bases.add(base.getSimpleName());
        }
        return "\"raised\":{\"type\":" + JsonWriter.text(error.getClass().getSimpleName())
                + ",\"bases\":" + JsonWriter.value(bases)
                + ",\"message\":" + JsonWriter.text(message(error))
                + ",\"trace\":" + JsonWriter.text(trace(error)) + "}";
    }

    static String message(Throwable error) {
        String message = error.getMessage();
        return message == null ? "" : message.substring(0, Math.min(message.length(), LONGEST_MESSAGE));
    }

    /** It keeps the library's frame that threw, which tells a Scanner's exception from a list's. */
    private static String trace(Throwable error) {
        StringBuilder trace = new StringBuilder();
        for (int causes = 0; error != null && causes < MOST_CAUSES; causes++, error = error.getCause()) {
            trace.append(causes > 0 ? "Caused by: " : "").append(error.getClass().getName());
            trace.append(message(error).isEmpty() ? "" : ": ").append(message(error)).append('\n');
            int shown = 0;
            for (StackTraceElement frame : error.getStackTrace()) {
                boolean threw = shown == 0 && "java.base".equals(frame.getModuleName());
                if ((threw || isOwn(frame)) && shown++ < MOST_FRAMES) {
                    trace.append("\tat ").append(frame).append('\n');
                }
            }
        }
        return trace.toString();
    }
}
