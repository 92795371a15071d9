package turnmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;

/** All the state of one case. A warm JVM replaces it, so no other class of the driver may keep any. */
final class Case {
    static Case current = new Case(System.getenv(), ClassLoader.getSystemClassLoader());

    final Map<String, String> variables;
    /** Finds the student's classes. */
    final ClassLoader loader;
    final Printed printed = new Printed();
    /** Each of these is made when it is first needed. */
    Chance chance;
    Terminal terminal;
    /** Set only in a diagnostic rerun. */
    Probe probe;
    /** The index of the step that is running, or -1. */
    int step = -1;
    /** The number of the part of a test file that was reached, though it did not compile; or -1. */
    int gap = -1;

    Case(Map<String, String> variables, ClassLoader loader) {
        this.variables = variables;
        this.loader = loader;
    }

    Class<?> find(String name) throws ClassNotFoundException {
        return Class.forName(name, false, loader);
    }

    /** Writes one line of results, given without its braces. */
    void answer(String fields) {
        append("TURNMARK_RESULTS", "{" + fields + "}");
    }

    void event(String name) {
        answer("\"event\":\"" + name + "\"");
    }

    /** Writes one line for turnmark's own Java support to read. */
    void note(String finding) {
        append("TURNMARK_FINDINGS", finding);
    }

    private void append(String variable, String line) {
        try (FileOutputStream file = new FileOutputStream(variables.get(variable), true)) {
            file.write((line + "\n").getBytes(UTF_8));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
