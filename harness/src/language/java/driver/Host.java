package turnmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;

/**
 * A warm JVM for one submission. Each case gets its own class loader, thread and streams. warm.rs admits only code that
 * can change nothing else.
 */
public final class Host extends Resident implements Runnable {
    /** As in the JVM's own standard output. */
    private static final int OUTPUT_BUFFER = 128;
    private static final int MILLISECONDS_TO_END = 50;
    private static final Host HOST = new Host();

    private final FileInputStream in = new FileInputStream(FileDescriptor.in) {
        @Override
        public void close() {}
    };
    private final FileOutputStream out = keptOpen(FileDescriptor.out);
    private final FileOutputStream err = keptOpen(FileDescriptor.err);
    private final Semaphore ended = new Semaphore(0);
    /** The JVM's own threads, and those that wait for ever in `exit`. */
    private final Set<Thread> harmless = new HashSet<>(Arrays.asList(threads()));
    private String[] command;
    private int status;

    private Host() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        HOST.serve();
    }

    /** Stands in for System.exit. An exception would run `finally` blocks, so the thread just never goes on. */
    public static void exit(int status) {
        HOST.status = status & 0xff;
        HOST.harmless.add(Thread.currentThread());
        HOST.ended.release();
        new Semaphore(0).acquireUninterruptibly();
    }

    @Override
    int perform(String[] words, Map<String, String> variables) throws InterruptedException {
        command = words;
        Case.current = new Case(variables, new CaseLoader());
        System.setIn(new BufferedInputStream(in));
        System.setOut(new PrintStream(new BufferedOutputStream(out, OUTPUT_BUFFER), true, UTF_8));
        System.setErr(new PrintStream(new BufferedOutputStream(err, OUTPUT_BUFFER), true, UTF_8));
        Thread main = new Thread(this, "main");
        main.setContextClassLoader(Case.current.loader);
        main.start();
        ended.acquire();
        return status;
    }

    @Override
    public void run() {
        String[] args = Arrays.copyOfRange(command, 1, command.length);
        // It stays so if even the report of an error fails.
        status = 1;
        try {
            if (command[0].equals("turnmark.Driver")) {
                status = Driver.run(args);
            } else if (command[0].equals("turnmark.Tests")) {
                status = Tests.run(args);
            } else {
                MainMethod.call(Case.current.find(command[0]), args);
                status = 0;
            }
        } catch (ReflectiveOperationException | IOException | RuntimeException | Error error) {
            Faults.printUncaught(error);
        } finally {
            ended.release();
        }
    }

    @Override
    boolean isClean(int lastStatus) throws InterruptedException {
        for (Thread thread : threads()) {
            if (!harmless.contains(thread)) {
                thread.join(MILLISECONDS_TO_END);
                if (thread.isAlive()) {
                    return false;
                }
            }
        }
        Runtime runtime = Runtime.getRuntime();
        return runtime.totalMemory() - runtime.freeMemory() < runtime.maxMemory() / 2;
    }

    private static Thread[] threads() {
        ThreadGroup all = Thread.currentThread().getThreadGroup().getParent();
        Thread[] threads = new Thread[2 * all.activeCount()];
        return Arrays.copyOf(threads, all.enumerate(threads));
    }

    private static FileOutputStream keptOpen(FileDescriptor descriptor) {
        return new FileOutputStream(descriptor) {
            @Override
            public void close() {}
        };
    }

    /** Defines the classes in the working folder afresh, and so their static fields. */
    private static final class CaseLoader extends ClassLoader {
        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try (FileInputStream file = new FileInputStream(".classes/" + name.replace('.', '/') + ".class")) {
                byte[] bytes = file.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException absent) {
                throw new ClassNotFoundException(name);
            }
        }
    }
}
