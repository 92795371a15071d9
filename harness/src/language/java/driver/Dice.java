package turnmark;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Stands in for Random, ThreadLocalRandom, SecureRandom, Math.random and Collections.shuffle; see redirect.rs.
 * Java 11's Random lacks the methods that have no Override here.
 */
public class Dice extends Random {
    private static final long serialVersionUID = 1;

    public Dice() {
        super(Chance.get().freshSeed());
    }

    public Dice(long seed) {
        super(seed);
    }

    public static Dice current() {
        return Chance.get().shared();
    }

    public static Dice getInstanceStrong() {
        return new Dice();
    }

    public static double random() {
        return current().nextDouble();
    }

    public static void shuffle(List<?> list) {
        Collections.shuffle(list, current());
    }

    @Override
    protected int next(int bits) {
        return Chance.get().isScripted() ? (int) (long) (nextDouble() * (1L << bits)) : super.next(bits);
    }

    @Override
    public double nextDouble() {
        return Chance.get().isScripted() ? Chance.get().draw() : super.nextDouble();
    }

    @Override
    public int nextInt(int bound) {
        return Chance.get().isScripted() && bound > 0 ? (int) (nextDouble() * bound) : super.nextInt(bound);
    }

    public int nextInt(int origin, int bound) {
        boolean fits = origin < bound && bound - origin > 0;
        return fits ? origin + nextInt(bound - origin) : (int) nextLong(origin, bound);
    }

    public long nextLong(long bound) {
        return nextLong(0, bound);
    }

    public long nextLong(long origin, long bound) {
        requireRange(origin < bound);
        return Math.min(origin + (long) (nextDouble() * ((double) bound - origin)), bound - 1);
    }

    public double nextDouble(double bound) {
        return nextDouble(0, bound);
    }

    public double nextDouble(double origin, double bound) {
        requireRange(origin < bound);
        return origin + nextDouble() * (bound - origin);
    }

    @Override
    public IntStream ints(int origin, int bound) {
        requireRange(origin < bound);
        return IntStream.generate(() -> nextInt(origin, bound));
    }

    @Override
    public IntStream ints(long count, int origin, int bound) {
        return ints(origin, bound).limit(count);
    }

    private static void requireRange(boolean isRange) {
        if (!isRange) {
            throw new IllegalArgumentException("bound must be greater than origin");
        }
    }
}
