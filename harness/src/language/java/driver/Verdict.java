package turnmark;

import java.math.BigInteger;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What became of one test, as mark/answers.rs reads it. */
final class Verdict {
    private final String outcome;
    private final String message;
    private final Throwable error;
    /** The fields that give both sides of a comparison, and the author's message. */
    private String comparison = "";

    private Verdict(String outcome, String message, Throwable error) {
        this.outcome = outcome;
        this.message = message;
        this.error = error;
    }

    static Verdict passed() {
        return new Verdict("passed", "", null);
    }

    static Verdict skipped(String reason) {
        return new Verdict("skipped", reason == null ? "" : reason, null);
    }

    static Verdict threw(Throwable error) {
        boolean timedOut = error instanceof TimeoutException
                || error.getClass().getSimpleName().equals("TestTimedOutException");
        boolean isFailure = error instanceof AssertionError || timedOut;
        Verdict verdict = new Verdict(isFailure ? "failed" : "raised", Faults.message(error).strip(), error);
        if (isFailure) {
            verdict.readComparison();
        }
        return verdict;
    }

    /** Gives the two values that an assertion compared. An object is left to the framework's own message. */
    Verdict comparing(Object expected, Object actual) {
        String values = ",\"expected\":" + JsonWriter.value(expected) + ",\"actual\":" + JsonWriter.value(actual);
        if (!values.contains("{\"other\":")) {
            Matcher start = Pattern.compile("(?s)(.*?)\\s*(?:==> )?(?i:expected: ?|Expecting)").matcher(message);
            String note = start.lookingAt() ? start.group(1) : "";
            comparison = values + (note.isEmpty() ? "" : ",\"note\":" + JsonWriter.text(note));
        }
        return this;
    }

    /** `classes` are those of the test's file. */
    String fields(List<String> name, List<Class<?>> classes) {
        String test = "\"test\":{\"within\":" + JsonWriter.value(name) + ",\"outcome\":\"" + outcome
                + "\",\"message\":" + JsonWriter.text(message) + comparison + line(classes) + "}";
        return outcome.equals("raised") ? test + "," + Faults.raised(error) : test;
    }

    /** JUnit 4 gives numbers only in its message. */
    private void readComparison() {
        Matcher numbers = Pattern.compile("expected:<(-?\\d{1,18})> but was:<(-?\\d{1,18})>$").matcher(message);
        if (numbers.find() && !message.contains("arrays first differed") && !message.contains("lengths differed")) {
            comparing(new BigInteger(numbers.group(1)), new BigInteger(numbers.group(2)));
        }
    }

    private String line(List<Class<?>> classes) {
        for (StackTraceElement frame : error == null ? new StackTraceElement[0] : error.getStackTrace()) {
            for (Class<?> owner : classes) {
                if ((frame.getClassName() + "$").startsWith(owner.getName() + "$") && frame.getLineNumber() > 0) {
                    return ",\"line\":" + frame.getLineNumber();
                }
            }
        }
        return "";
    }
}
