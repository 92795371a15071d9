import java.util.Scanner;

/** A plot of land on which the player builds one house at a time. */
public class LandVille {
    private int[][] land;
    private boolean hasHouse;

    public LandVille(int rows, int columns) {
        land = new int[rows][columns];
        hasHouse = false;
    }

    public void displayLand() {
        for (int[] row : land) {
            for (int column = 0; column < row.length; column++) {
                System.out.print(column == 0 ? "" + row[column] : " " + row[column]);
            }
            System.out.println();
        }
    }

    public void clearLand() {
        fill(0, land.length, land[0].length, 0);
        hasHouse = false; // The house went with the rest.
    }

    public void buildHouse(int rows, int columns) {
        if (rows > land.length - 2 || columns > land[0].length - 2) {
            System.out.println("Error: the house does not fit.");
            return;
        }
        fill(0, rows + 2, columns + 2, 1);
        fill(1, rows + 1, columns + 1, 8);
        hasHouse = true;
        displayLand();
    }

    private void fill(int start, int endRow, int endColumn, int value) {
        for (int row = start; row < endRow; row++) {
            for (int column = start; column < endColumn; column++) {
                land[row][column] = value;
            }
        }
    }

    public static void main(String[] args) {
        int landRows = askSide("Rows of the land: ");
        int landColumns = askSide("Columns of the land: ");
        LandVille ville = new LandVille(landRows, landColumns);
        while (true) {
            System.out.println("1. Build a house\n2. Display land\n3. Clear the land\n4. Quit");
            int choice = ask("Choice: ");
            if (choice == 1 && ville.hasHouse) {
                System.out.println("Error: there is a house already.");
            } else if (choice == 1) {
                int rows = ask("Rows of the house: ");
                int columns = ask("Columns of the house: ");
                ville.buildHouse(rows, columns);
            } else if (choice == 2) {
                ville.displayLand();
            } else if (choice == 3) {
                ville.clearLand();
            } else if (choice == 4) {
                return;
            }
        }
    }

    private static final Scanner KEYBOARD = new Scanner(System.in);

    static int askSide(String prompt) {
        int side = ask(prompt);
        while (side < 1 || side > 10) {
            System.out.println("Error: that size is not allowed.");
            side = ask(prompt);
        }
        return side;
    }

    static int ask(String prompt) {
        System.out.print(prompt);
        return KEYBOARD.nextInt();
    }
}
