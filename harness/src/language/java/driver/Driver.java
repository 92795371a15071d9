// Runs a program, a case's steps, or both, speaking docs/protocol.md.
// Usage: java turnmark.Driver PROGRAM_CLASS MAIN_CLASS_OR_DASH ALL,CLASSES ARGS...
// Lambdas, streams and regexes each slow the JVM's start, so the driver keeps them off its usual paths.
package turnmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

public final class Driver {
    private Driver() {}

    public static void main(String[] args) throws IOException {
        int status = run(args);
        if (status != 0) {
            System.exit(status);
        }
    }

    /** Gives the exit status. */
    static int run(String[] args) throws IOException {
        Case now = Case.current;
        prepareCase();
        Members members = new Members(args[0], Arrays.asList(args[2].split(",")));
        Steps steps = new Steps(members, requests());
        // The steps follow a main that calls System.exit, too.
        Thread afterExit = new Thread(steps, "main");
        boolean runsMain = !args[1].equals("-");
        try {
            if (runsMain) {
                Runtime.getRuntime().addShutdownHook(afterExit);
                MainMethod.call(now.find(args[1]), Arrays.copyOfRange(args, 3, args.length));
            } else {
                Class.forName(args[0], true, now.loader);
            }
        } catch (ReflectiveOperationException | Error error) {
            return Faults.printUncaught(error);
        } finally {
            Runtime.getRuntime().removeShutdownHook(afterExit);
        }
        steps.run();
        return 0;
    }

    static void prepareCase() {
        Case now = Case.current;
        Faults.keepReserve();
        System.setOut(new PrintStream(now.printed, true, UTF_8));
        String sign = now.variables.get("TURNMARK_WAITING");
        if (sign != null) {
            System.setIn(new BufferedInputStream(new Keyboard(sign.getBytes(UTF_8))));
        }
        String question = now.variables.get("TURNMARK_PROBE");
        if (question != null) {
            now.probe = new Probe(question);
        }
    }

    private static List<?> requests() throws IOException {
        String file = Case.current.variables.get("TURNMARK_STEPS");
        if (file == null) {
            return List.of();
        }
        try (FileInputStream in = new FileInputStream(file)) {
            Map<?, ?> document = (Map<?, ?>) new JsonReader(new String(in.readAllBytes(), UTF_8)).value();
            return (List<?>) document.get("steps");
        }
    }
}
