package shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.*;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.*;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.*;

class FiveTest extends Filled {
    static int price;

    @BeforeAll static void setPrice() { price = 5; }

    @AfterEach void isNeverNegative() { assertTrue(basket.total() >= 0); }

    @Test void totals() { assertEquals(7, basket.total(), "tea and jam"); }

    @Test @DisplayName("the mean price") void averages() { assertEquals(3.5, basket.mean(), 0.01); }

    @Test void lists() { assertEquals(List.of("tea", "jam"), basket.names()); }

    @Test void namesTheLast() { assertEquals("jam", basket.name(1)); }

    @Test void refuses() { assertThrows(IllegalArgumentException.class, () -> basket.add("x", -1)); }

    @Test void usesSetUp() { basket.add("egg", price); assertEquals(3, basket.size()); }

    @Test void together() { assertAll(() -> assertEquals(2, basket.size()), () -> assertEquals(7, basket.total())); }

    @Test void fluent() { assertThat(basket.names()).containsExactly("tea", "jam"); }

    @Test void asserts() { assert basket.total() == 7; }

    @Test void prints() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        System.setOut(new PrintStream(out));
        basket.print();
        assertEquals("tea, jam", out.toString().trim());
    }

    @Test void isQuick() { assertTimeoutPreemptively(Duration.ofMinutes(1), basket::size); }

    @Test void assumes() { assumeTrue(basket.total() == 7); }

    @Test @Disabled void disabled() {}

    @ParameterizedTest @CsvSource({"99, 0", "100, 10", "250, 25"})
    void discounts(int price, int off) { assertEquals(off, Basket.discount(price)); }

    static Stream<Basket> empties() { return Stream.of(new Basket()); }

    @ParameterizedTest(name = "{index}") @MethodSource("empties") void startsEmpty(Basket empty) { assertEquals(0, empty.size()); }

    @RepeatedTest(2) void repeats() { basket.add("egg", 1); assertEquals(3, basket.size()); }

    @TestFactory Stream<DynamicTest> made() {
        return Stream.of(5, 100).map(n -> DynamicTest.dynamicTest("of " + n, () -> assertEquals(n / 100 * 10, Basket.discount(n))));
    }

    @Test void clears() { basket.clear(); assertEquals(0, basket.size()); }

    @Nested class WithMore {
        @BeforeEach void addMore() { basket.add("egg", 2); }

        @Test void counts() { assertEquals(3, basket.size()); }

        @Nested class Deeper {
            @Test void sums() { assertEquals(9, basket.total()); }
        }
    }

    @Nested @TestInstance(TestInstance.Lifecycle.PER_CLASS) @TestMethodOrder(MethodOrderer.OrderAnnotation.class)
    class InOrder {
        final Basket shared = new Basket();

        @Test @Order(2) void after() { assertEquals(1, shared.size()); }

        @Test @Order(1) void before() { shared.add("tea", 3); }
    }
}
