package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

abstract class Filled {
    final Basket basket = new Basket();

    @BeforeEach void fill() { basket.add("tea", 3); basket.add("jam", 4); }

    @Test void inherited() { assertEquals(2, basket.size()); }
}
