package dev.millrace.flow.model;

/** Where something was written. Lines count from 1; 0 means that the line is not known. */
public record Location(String file, int line) {
    /** For what was built in code. */
    public static final Location NOWHERE = new Location("", 0);

    public Location or(Location other) {
        return equals(NOWHERE) ? other : this;
    }

    @Override
    public String toString() {
        return line == 0 ? file : file + ":" + line;
    }
}
