package turnmark;

import java.io.IOException;
import java.io.InputStream;

/**
 * Standard input in a diagnostic rerun. Each use of System.in gets a view of it, and each read gets one line at most.
 * When one view is given a line that another had fetched, that line was lost in the marked run.
 */
final class SharedInput {
    private static final int MOST_NOTES = 2000;

    private final InputStream source;
    private final byte[] fetched = new byte[8192];
    private int start;
    private int end;
    private View fetcher;
    /** The frames of the statement that closed it. */
    private String closer;
    private int notes;

    SharedInput(InputStream source) {
        this.source = source;
    }

    /** A stream that the program or a test has put in its place is left alone. */
    InputStream view() {
        return System.in == source ? new View() : System.in;
    }

    private void note(String finding) {
        if (notes++ < MOST_NOTES) {
            Case.current.note(finding);
        }
    }

    private final class View extends InputStream {
        private final String maker = Probe.here();

        /** A byte that is read by itself leaves the rest for any reader. */
        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            int count = take(one, 0, 1);
            fetcher = null;
            return count < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] buffer, int from, int most) throws IOException {
            if (start < end && fetcher != null && fetcher != this) {
                note("starved" + maker);
            }
            fetcher = this;
            return most == 0 ? 0 : take(buffer, from, most);
        }

        @Override
        public void close() {
            closer = closer == null ? Probe.here() : closer;
        }

        private int take(byte[] buffer, int from, int most) throws IOException {
            if (closer != null) {
                note("closed" + closer);
                throw new IOException("Stream closed");
            }
            if (start == end) {
                note("reading" + Probe.here());
                start = 0;
                end = Math.max(source.read(fetched), 0);
                note("read");
            }
            int count = 0;
            while (start < end && count < most && (count == 0 || fetched[start - 1] != '\n')) {
                buffer[from + count++] = fetched[start++];
            }
            return count == 0 ? -1 : count;
        }
    }
}
