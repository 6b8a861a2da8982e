package dev.millrace.processors.json;

import dev.millrace.api.setting.Choice;

/** What a Jolt specification describes. */
public enum JoltOperation {
    /** Moves values to new places, and drops the rest. */
    @Choice(value = "jolt-transform-shift", label = "Shift")
    SHIFT("shift"),
    /** A list of objects, each with an {@code operation} and its {@code spec}, applied one after another. */
    @Choice(value = "jolt-transform-chain", label = "Chain")
    CHAIN(""),
    /** Adds values where there are none. */
    @Choice(value = "jolt-transform-default", label = "Default")
    DEFAULT("default"),
    /** Removes members. */
    @Choice(value = "jolt-transform-remove", label = "Remove")
    REMOVE("remove"),
    /** Makes a list of one value, or one value of a list. */
    @Choice(value = "jolt-transform-card", label = "Cardinality")
    CARDINALITY("cardinality"),
    /** Sorts the members of each object by name. It needs no specification. */
    @Choice(value = "jolt-transform-sort", label = "Sort")
    SORT("sort"),
    /** A class of your own, which implements a transform of {@code io.joltcommunity.jolt}. */
    @Choice(value = "jolt-transform-custom", label = "Custom")
    CUSTOM(""),
    /** Computes values where they are missing or null. */
    @Choice(value = "jolt-transform-modify-default", label = "Modify - Default")
    MODIFY_DEFAULT("modify-default-beta"),
    /** Computes values, whatever is there. */
    @Choice(value = "jolt-transform-modify-overwrite", label = "Modify - Overwrite")
    MODIFY_OVERWRITE("modify-overwrite-beta"),
    /** Computes values where they are missing. */
    @Choice(value = "jolt-transform-modify-define", label = "Modify - Define")
    MODIFY_DEFINE("modify-define-beta");

    private final String nameInChain;

    JoltOperation(String nameInChain) {
        this.nameInChain = nameInChain;
    }

    String nameInChain() {
        return nameInChain;
    }
}
