package io.pumphouse.importer.script;

/** Bounds the work of one import. Views, functions, inheritance and wildcards can make a short script expand without end. */
public final class Budget {
    /** What copying an option or a column costs, beside a character. */
    private static final int ITEM = 16;

    private long spent;

    public void spendOnItems(long items) {
        spend(items * ITEM);
    }

    public void spend(long characters) {
        spent += characters;
        if (spent > Limits.EXPANSION_SIZE) {
            throw new TooLarge("the scripts expand to too much; import fewer pumps at a time, "
                    + "or put a stream in the place of a view that many pumps read");
        }
    }
}
