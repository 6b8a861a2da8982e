package dev.millrace.broker.registry;

/** A request that the registry turns down, with the code that Confluent's clients know it by. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** A code of five digits starts with its HTTP status. */
    enum Code {
        BAD_REQUEST(400),
        FORBIDDEN(403),
        NO_RESOURCE(404),
        NO_SUBJECT(40401),
        NO_VERSION(40402),
        NO_SCHEMA(40403),
        SUBJECT_SOFT_DELETED(40404),
        SUBJECT_NOT_SOFT_DELETED(40405),
        VERSION_SOFT_DELETED(40406),
        VERSION_NOT_SOFT_DELETED(40407),
        NO_SUBJECT_LEVEL(40408),
        WRONG_METHOD(405),
        INCOMPATIBLE(409),
        TOO_LARGE(413),
        WRONG_MEDIA_TYPE(415),
        INVALID_SCHEMA(42201),
        INVALID_VERSION(42202),
        INVALID_LEVEL(42203),
        NOT_PERMITTED(42205),
        REFERENCED(42206),
        INVALID_SUBJECT(42208),
        INTERNAL(500),
        STORE_FAILED(50001);

        final int number;

        Code(int number) {
            this.number = number;
        }

        int status() {
            return number < 1000 ? number : number / 100;
        }
    }

    final Code code;

    Refusal(Code code, String message) {
        super(message);
        this.code = code;
    }
}
