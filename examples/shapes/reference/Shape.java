public abstract class Shape implements Comparable<Shape> {
    public abstract double area();

    public abstract String name();

    protected static double positive(double length) {
        if (length <= 0) {
            throw new IllegalArgumentException("a length must be positive");
        }
        return length;
    }

    @Override
    public int compareTo(Shape other) {
        return Double.compare(area(), other.area());
    }

    @Override
    public String toString() {
        return String.format("%s of area %.2f", name(), area());
    }
}
