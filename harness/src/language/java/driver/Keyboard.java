package turnmark;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;

/** Standard input where turnmark cannot see a read: it prints a sign before each. */
final class Keyboard extends FileInputStream {
    private final FileOutputStream screen = new FileOutputStream(FileDescriptor.out);
    private final byte[] sign;

    Keyboard(byte[] sign) {
        super(FileDescriptor.in);
        this.sign = sign;
    }

    @Override
    public int read(byte[] buffer, int start, int length) throws IOException {
        screen.write(sign);
        return super.read(buffer, start, length);
    }
}
