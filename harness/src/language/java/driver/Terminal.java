package turnmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.Flushable;
import java.io.IOError;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Reader;
import java.nio.charset.Charset;

/** Stands in for java.io.Console, which reads past System.in and so could not announce its reads; see redirect.rs. */
public final class Terminal implements Flushable {
    private final BufferedReader reader = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    private final PrintWriter writer = new PrintWriter(System.out, true, UTF_8);

    private Terminal() {}

    public static synchronized Terminal console() {
        Case now = Case.current;
        now.terminal = now.terminal == null ? new Terminal() : now.terminal;
        return now.terminal;
    }

    public String readLine() {
        flush();
        try {
            return reader.readLine();
        } catch (IOException error) {
            throw new IOError(error);
        }
    }

    public String readLine(String format, Object... args) {
        return format(format, args).readLine();
    }

    public char[] readPassword() {
        String line = readLine();
        writer.println();
        return line == null ? null : line.toCharArray();
    }

    public char[] readPassword(String format, Object... args) {
        return format(format, args).readPassword();
    }

    public Terminal format(String format, Object... args) {
        writer.format(format, args);
        return this;
    }

    public Terminal printf(String format, Object... args) {
        return format(format, args);
    }

    public Reader reader() {
        return reader;
    }

    public PrintWriter writer() {
        return writer;
    }

    public Charset charset() {
        return UTF_8;
    }

    public boolean isTerminal() {
        return true;
    }

    @Override
    public void flush() {
        writer.flush();
    }
}
