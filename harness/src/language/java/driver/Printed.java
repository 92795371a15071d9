package turnmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Standard output, passed on at once and copied up to a limit. */
final class Printed extends OutputStream {
    private static final int MOST_BYTES = 1 << 20;
    private static final OutputStream OUT = new FileOutputStream(FileDescriptor.out);
    private final ByteArrayOutputStream copy = new ByteArrayOutputStream();

    @Override
    public void write(int oneByte) throws IOException {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int count) throws IOException {
        OUT.write(bytes, from, count);
        copy.write(bytes, from, Math.min(count, MOST_BYTES - copy.size()));
    }

    String take() {
        System.out.flush();
        String text = copy.toString(UTF_8);
        copy.reset();
        return text;
    }
}
