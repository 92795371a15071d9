package turnmark;

/** A case's scripted draws, or its seed. */
final class Chance {
    /** Null if the case has a seed instead. */
    private final String[] draws;
    private int taken;
    private long nextSeed;
    /** The generator behind Math.random and its like, made when it is first used. */
    private Dice shared;

    private Chance(String script, String seed) {
        draws = script == null ? null : script.isEmpty() ? new String[0] : script.split(",");
        nextSeed = seed == null ? 0 : Long.parseLong(seed);
    }

    static synchronized Chance get() {
        Case now = Case.current;
        if (now.chance == null) {
            now.chance = new Chance(now.variables.get("TURNMARK_RANDOM"), now.variables.get("TURNMARK_SEED"));
        }
        return now.chance;
    }

    boolean isScripted() {
        return draws != null;
    }

    /** Each generator that asks for a fresh seed gets the next whole number. */
    synchronized long freshSeed() {
        return nextSeed++;
    }

    synchronized Dice shared() {
        shared = shared == null ? new Dice() : shared;
        return shared;
    }

    synchronized double draw() {
        if (taken == draws.length) {
            Case.current.event("out_of_draws");
            Runtime.getRuntime().halt(0);
        }
        return Double.parseDouble(draws[taken++]);
    }
}
