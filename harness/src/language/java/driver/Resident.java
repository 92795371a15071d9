package turnmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.spi.ToolProvider;

/**
 * A JVM that stays for one errand after another; process/linux/resident.rs has the other side.
 * Started by itself it is javac. It uses no other class of ours, so it can start from source before any is compiled.
 */
public class Resident {
    /** What a long life leaves behind stays small. */
    private static final int MOST_ERRANDS = 500;

    Resident() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        new Resident().serve();
    }

    /** Gives the exit status. */
    int perform(String[] words, Map<String, String> variables) throws IOException, InterruptedException {
        return ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, words);
    }

    /** Whether the next errand would go as it does in a new JVM. */
    boolean isClean(int status) throws InterruptedException {
        // With any other status, javac itself broke down.
        return status <= 1;
    }

    final void serve() throws IOException, InterruptedException {
        File errand = new File(System.getenv("TMPDIR"), ".turnmark-errand");
        for (int done = 1; ; done++) {
            FileDescriptor.in.sync();
            int status = perform(errand);
            if (done == MOST_ERRANDS || !isClean(status) || !record(status, errand)) {
                Runtime.getRuntime().halt(status);
            }
            FileDescriptor.out.sync();
        }
    }

    private int perform(File errand) throws IOException, InterruptedException {
        String[] fields;
        try (FileInputStream in = new FileInputStream(errand)) {
            fields = new String(in.readAllBytes(), UTF_8).split("\0", -1);
        }
        int firstVariable = 1 + Integer.parseInt(fields[0]);
        Map<String, String> variables = new HashMap<>();
        for (String field : Arrays.copyOfRange(fields, firstVariable, fields.length)) {
            String[] nameAndValue = field.split("=", 2);
            variables.put(nameAndValue[0], nameAndValue[1]);
        }
        return perform(Arrays.copyOfRange(fields, 1, firstVariable), variables);
    }

    /** False if the program has left no room for that. */
    private static boolean record(int status, File errand) {
        try (FileOutputStream out = new FileOutputStream(errand)) {
            out.write(status);
            return true;
        } catch (IOException noRoom) {
            return false;
        }
    }
}
