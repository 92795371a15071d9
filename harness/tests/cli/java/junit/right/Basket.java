package shop;

import java.util.ArrayList;
import java.util.List;

public class Basket {
    private final List<String> names = new ArrayList<>();
    private int total;

    public void add(String name, int price) {
        if (price < 0) {
            throw new IllegalArgumentException("negative price");
        }
        names.add(name);
        total += price;
    }

    public int size() { return names.size(); }

    public int total() { return total; }

    public double mean() { return (double) total / size(); }

    public String name(int index) { return names.get(index); }

    public List<String> names() { return names; }

    public void print() { System.out.println(String.join(", ", names)); }

    public static int discount(int price) { return price >= 100 ? price / 10 : 0; }

    public void clear() { names.clear(); total = 0; }

    public int dearest() { return total; }

    public static class Voucher extends RuntimeException {}
}
