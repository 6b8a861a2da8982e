package dev.millrace.processors.file;

import dev.millrace.api.setting.Choice;

/** What becomes of a file once its content is safe in the flow. Stores other than the disk have these choices too. */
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
