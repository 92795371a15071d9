public class Circle extends Shape {
    private final double radius;

    public Circle(double radius) {
        this.radius = positive(radius);
    }

    @Override
    public double area() {
        return Math.PI * radius * radius;
    }

    @Override
    public String name() {
        return "circle";
    }
}
