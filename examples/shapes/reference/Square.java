public class Square extends Rectangle {
    public Square(double side) {
        super(side, side);
    }

    @Override
    public String name() {
        return "square";
    }
}
