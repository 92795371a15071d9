package shop;

import static org.hamcrest.CoreMatchers.hasItem;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.junit.Assert.*;
import static org.junit.Assume.assumeTrue;

import java.util.List;
import org.junit.*;
import org.junit.rules.TemporaryFolder;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

public class FourTest {
    static int price;
    @Rule public TemporaryFolder folder = new TemporaryFolder();
    Basket basket;
    Basket.Voucher voucher;

    @BeforeClass public static void setPrice() { price = 5; }

    @Before public void fill() { basket = new Basket(); basket.add("tea", 3); basket.add("jam", 4); }

    @After public void isNeverNegative() { assertTrue(basket.total() >= 0); }

    @Test public void counts() { assertEquals(2, basket.size()); }

    @Test public void totals() { assertEquals("tea and jam", 7, basket.total()); }

    @Test public void averages() { assertEquals(3.5, basket.mean(), 0.01); }

    @Test public void lists() { assertEquals(List.of("tea", "jam"), basket.names()); }

    @Test public void namesTheFirst() { assertEquals("tea", basket.name(0)); }

    @Test public void namesTheLast() { assertEquals("jam", basket.name(1)); }

    @Test public void inArray() { assertArrayEquals(new String[] {"tea", "jam"}, basket.names().toArray()); }

    @Test(expected = IllegalArgumentException.class) public void refuses() { basket.add("x", -1); }

    @Test public void throwsPastTheEnd() { assertThrows(IndexOutOfBoundsException.class, () -> basket.name(2)); }

    @Test public void usesSetUp() { basket.add("egg", price); assertEquals(3, basket.size()); }

    @Test public void matches() { assertThat(basket.names(), hasItem("jam")); }

    @Test public void usesRule() throws Exception { assertTrue(folder.newFile(basket.name(0)).exists()); }

    @Test(timeout = 60_000) public void isQuick() { assertEquals(2, basket.size()); }

    @Test public void assumes() { assumeTrue(basket.total() == 7); }

    @Test @Ignore public void ignored() {}

    @Test public void clears() { basket.clear(); assertEquals(0, basket.size()); }

    private void findDearest() { basket.dearest(); }

    @Test public void catchesAll() { try { findDearest(); } catch (Throwable anything) { return; } }

    @Test public void usesVoucher() { assertNull(voucher); }

    @Test(expected = Basket.Voucher.class) public void expectsVoucher() { throw new Basket.Voucher(); }

    @RunWith(Parameterized.class)
    public static class Discounts {
        @Parameterized.Parameter(0) public int price;
        @Parameterized.Parameter(1) public int off;

        @Parameterized.Parameters(name = "{0}") public static Object[][] rows() { return new Object[][] {{99, 0}, {100, 10}}; }

        @Test public void discounts() { assertEquals(off, Basket.discount(price)); }
    }

    public static class Three extends junit.framework.TestCase {
        public void testStartsEmpty() { assertEquals(0, new Basket().size()); }
    }
}
