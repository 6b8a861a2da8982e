package dev.millrace.stores.files;

import dev.millrace.api.setting.Choice;

/** What becomes of a file once its content is safe in the flow. */
public enum Completion {
    /** It stays. */
    @Choice("None")
    NONE,
    /** It moves to the Move Destination Directory. */
    @Choice("Move File")
    MOVE,
    /** It is deleted. */
    @Choice("Delete File")
    DELETE
}
