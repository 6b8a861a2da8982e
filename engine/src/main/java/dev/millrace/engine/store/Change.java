package dev.millrace.engine.store;

import org.jspecify.annotations.Nullable;

/** One part of a commit. A checkpoint is the commit that would make the ledger from nothing. */
sealed interface Change {
    int ADDED = 1;
    int CONSUMED = 2;
    int STATE = 3;

    void write(Encoder out);

    static Change read(Decoder in) {
        return switch (in.tag()) {
            case ADDED -> new Added(in.text(), Page.read(in));
            case CONSUMED -> Consumed.read(in);
            case STATE -> new StateSet(in.text(), in.text(), in.optionalText());
            default -> throw new IllegalStateException("unknown kind of change");
        };
    }

    /** A page joins a queue, in place of any whose positions it covers. */
    record Added(String queue, Page page) implements Change {
        @Override
        public void write(Encoder out) {
            page.write(out.tag(ADDED).text(queue));
        }
    }

    record Consumed(String queue, Positions positions) implements Change {
        @Override
        public void write(Encoder out) {
            out.tag(CONSUMED).text(queue).count(positions.size());
            long previous = 0;
            for (int i = 0; i < positions.size(); i++) {
                out.difference(positions.position(i) - previous).count(positions.bytes(i));
                previous = positions.position(i);
            }
        }

        private static Consumed read(Decoder in) {
            var change = new Consumed(in.text(), new Positions());
            long position = 0;
            for (int left = in.size(); left > 0; left--) {
                position += in.difference();
                change.positions.add(position, in.count());
            }
            return change;
        }
    }

    /** A key of a component's state is set, or with null removed. */
    record StateSet(String component, String key, @Nullable String value) implements Change {
        @Override
        public void write(Encoder out) {
            out.tag(STATE).text(component).text(key).optionalText(value);
        }
    }
}
