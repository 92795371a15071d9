package turnmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Scanner;
import java.util.concurrent.locks.LockSupport;

/**
 * The instruments of a diagnostic rerun. Each finding is a line: a word, then the frames of the student's code from
 * the innermost outwards, between tabs. diagnose.rs reads them.
 */
public final class Probe {
    private static final int MOST_FRAMES = 30;
    private static final int MOST_LOOPS = 1024;
    private static final long NANOSECONDS_BETWEEN_SAMPLES = 2_000_000;

    private final Case now = Case.current;
    private final SharedInput input = new SharedInput(System.in);
    /** Those that have started since the last sample. */
    private final boolean[] startedLoops = new boolean[MOST_LOOPS];
    /** The step whose output is counted, or -1 for all of it. */
    private int step = -1;
    private long offset = -1;
    private long onOutput;
    private long onBoth;
    private boolean hasSeenLeftover;

    /** The question is `printed STEP OFFSET`, `stopped` or `input`. */
    Probe(String question) {
        String[] words = question.split(" ");
        if (words[0].equals("printed")) {
            step = Integer.parseInt(words[1]);
            offset = Long.parseLong(words[2]);
            System.setOut(new PrintStream(new Counted(System.out, true), true, UTF_8));
            System.setErr(new PrintStream(new Counted(System.err, false), true, UTF_8));
        } else if (words[0].equals("stopped")) {
            Thread program = Thread.currentThread();
            Thread sampler = new Thread(() -> sample(program));
            sampler.setDaemon(true);
            sampler.start();
        }
    }

    /** Called as a loop starts; see loops.rs. */
    public static void loop(int number) {
        Case.current.probe.startedLoops[number % MOST_LOOPS] = true;
    }

    /** Stands in for each use of System.in. */
    public static InputStream in() {
        return Case.current.probe.input.view();
    }

    /** Stands in for each call of nextLine whose result is used. */
    public static String nextLine(Scanner scanner) {
        boolean followsToken = followsToken(scanner);
        String line = scanner.nextLine();
        Probe probe = Case.current.probe;
        if (followsToken && line.isEmpty() && !probe.hasSeenLeftover) {
            probe.hasSeenLeftover = true;
            probe.now.note("leftover" + here());
        }
        return line;
    }

    static String here() {
        return frames(new Throwable().getStackTrace());
    }

    private static boolean followsToken(Scanner scanner) {
        try {
            String matched = scanner.match().group();
            return !matched.isEmpty() && !matched.endsWith("\n");
        } catch (IllegalStateException nothingMatched) {
            return false;
        }
    }

    /** Of a deep stack, it keeps the innermost frames. */
    private static String frames(StackTraceElement[] stack) {
        StringBuilder text = new StringBuilder();
        int kept = 0;
        for (StackTraceElement frame : stack) {
            if (Faults.isOwn(frame) && kept++ < MOST_FRAMES) {
                text.append('\t').append(frame.getClassName()).append(' ').append(frame.getMethodName());
                text.append(' ').append(frame.getLineNumber());
            }
        }
        return text.toString();
    }

    /** Ever more slowly, so that a long run writes little. */
    private void sample(Thread program) {
        for (long pause = NANOSECONDS_BETWEEN_SAMPLES; program.isAlive(); pause += pause / 25) {
            LockSupport.parkNanos(pause);
            StackTraceElement[] stack = program.getStackTrace();
            boolean isAsleep = program.getState() != Thread.State.RUNNABLE;
            now.note((isAsleep ? "asleep" : "running") + frames(stack));
            for (int number = 0; number < startedLoops.length; number++) {
                if (startedLoops[number]) {
                    startedLoops[number] = false;
                    now.note("loop-" + number);
                }
            }
        }
    }

    /** Text that came through a buffer was printed by some earlier line, which is not known. */
    private void notePrinter(String word) {
        String callee = "";
        StackTraceElement[] stack = new Throwable().getStackTrace();
        for (int index = 0; index < stack.length && !Faults.isOwn(stack[index]); index++) {
            callee = stack[index].getClassName() + "." + stack[index].getMethodName();
        }
        if (callee.startsWith("java.io.PrintStream.") || callee.startsWith("java.lang.IO.")) {
            now.note(word + frames(stack));
        }
    }

    /** Only turnmark knows whether the case is at a terminal, where errors count too. So it counts both ways. */
    private final class Counted extends OutputStream {
        private final OutputStream target;
        private final boolean isOutput;

        Counted(OutputStream target, boolean isOutput) {
            this.target = target;
            this.isOutput = isOutput;
        }

        @Override
        public void write(int oneByte) throws IOException {
            write(new byte[] {(byte) oneByte}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int from, int count) throws IOException {
            if (step < 0 || step == now.step) {
                onOutput = isOutput ? count("output", onOutput, count) : onOutput;
                onBoth = count("terminal", onBoth, count);
            }
            target.write(bytes, from, count);
            target.flush();
        }

        private long count(String word, long before, int more) {
            if (before <= offset && offset < before + more) {
                notePrinter(word);
            }
            return before + more;
        }
    }
}
