package dev.millrace.records.sql;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.record.DataRecord;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumerableHashJoin;
import org.apache.calcite.adapter.enumerable.EnumerableLimit;
import org.apache.calcite.adapter.enumerable.EnumerableLimitSort;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.linq4j.AbstractEnumerable;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.linq4j.tree.BlockBuilder;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Collect;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Match;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Stands before an operator that holds its input, and charges what that holds to the query's {@link HeapLimit}. */
public final class Meter extends SingleRel implements EnumerableRel {
    private static final int OBJECT_BYTES = 24;
    private static final int ENTRY_BYTES = 96;
    private static final int SMALL_LIMIT = 10_000;
    private static final Set<SqlKind> CONSTANT_SPACE = Set.of(
            SqlKind.COUNT,
            SqlKind.SUM,
            SqlKind.SUM0,
            SqlKind.MIN,
            SqlKind.MAX,
            SqlKind.ANY_VALUE,
            SqlKind.SINGLE_VALUE,
            SqlKind.GROUPING,
            SqlKind.LITERAL_AGG,
            SqlKind.ARG_MIN,
            SqlKind.ARG_MAX,
            SqlKind.BIT_AND,
            SqlKind.BIT_OR,
            SqlKind.BIT_XOR,
            SqlKind.REGR_COUNT);

    /** The operator holds one row for each combination of these columns; every row if null. */
    private final int @Nullable [] keys;

    private Meter(RelNode input, int @Nullable [] keys) {
        super(input.getCluster(), input.getTraitSet(), input);
        this.keys = keys;
    }

    /** The operator, with meters on the inputs that it holds. */
    static RelNode guard(RelNode node) {
        return switch (node) {
            case EnumerableLimit limit
            when limit.getInput() instanceof Sort sort && isSmall(limit) ->
                EnumerableLimitSort.create(
                        new Meter(sort.getInput().getInput(0), new int[0]),
                        sort.getCollation(),
                        limit.offset,
                        limit.fetch);
            case Aggregate aggregate -> metered(node, keys(aggregate));
            case EnumerableHashJoin join ->
                join.copy(join.getTraitSet(), List.of(join.getLeft(), new Meter(join.getRight(), null)));
            case Union union when union.all -> node;
            default ->
                node instanceof Sort
                                || node instanceof Window
                                || node instanceof Join
                                || node instanceof SetOp
                                || node instanceof Collect
                                || node instanceof Match
                        ? metered(node, null)
                        : node;
        };
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Meter(sole(inputs), keys);
    }

    @Override
    public Result implement(EnumerableRelImplementor implementor, Prefer preference) {
        var code = new BlockBuilder();
        Result rows = implementor.visitChild(this, 0, (EnumerableRel) getInput(), preference);
        Expression call = Expressions.call(
                Meter.class,
                "measure",
                implementor.getRootExpression(),
                code.append("rows", rows.block),
                Expressions.constant(getId()),
                keys == null ? Expressions.constant(null, int[].class) : implementor.stash(keys, int[].class));
        code.add(Expressions.return_(null, call));
        return implementor.result(rows.physType, code.toBlock());
    }

    /** Called by generated code. */
    public static Enumerable<Object> measure(
            DataContext context, Enumerable<Object> rows, int id, int @Nullable [] keys) {
        HeapLimit.Account account = ((Execution) context).account();
        return new AbstractEnumerable<>() {
            @Override
            public Enumerator<Object> enumerator() {
                account.clear(id);
                var seen = new HashSet<Object>();
                return rows.select(row -> {
                            Object held = detached(row);
                            if (keys == null || seen.add(key(held, keys))) {
                                account.add(id, (ENTRY_BYTES + size(held)) * (keys == null ? 1 : 2));
                            }
                            return held;
                        })
                        .enumerator();
            }
        };
    }

    private static RelNode metered(RelNode node, int @Nullable [] keys) {
        return node.copy(
                node.getTraitSet(),
                node.getInputs().stream()
                        .<RelNode>map(input -> new Meter(input, keys))
                        .toList());
    }

    private static boolean isSmall(EnumerableLimit limit) {
        long offset = limit.offset == null ? 0 : RexLiteral.longValue(limit.offset);
        return limit.fetch != null && offset + RexLiteral.longValue(limit.fetch) <= SMALL_LIMIT;
    }

    private static int @Nullable [] keys(Aggregate aggregate) {
        ImmutableBitSet keys = aggregate.getGroupSet();
        for (AggregateCall call : aggregate.getAggCallList()) {
            if (!CONSTANT_SPACE.contains(call.getAggregation().getKind())) return null;
            if (call.isDistinct()) keys = keys.union(ImmutableBitSet.of(call.getArgList()));
        }
        return keys.toArray();
    }

    private static List<@Nullable Object> key(@Nullable Object row, int[] keys) {
        if (!(row instanceof Object[] cells)) return keys.length == 0 ? List.of() : Collections.singletonList(row);
        return IntStream.of(keys).mapToObj(column -> cells[column]).toList();
    }

    /** A copy that does not keep alive the buffers that records were read from. */
    private static @Nullable Object detached(@Nullable Object value) {
        return switch (value) {
            case null -> null;
            case Object[] cells -> Stream.of(cells).map(Meter::detached).toArray();
            case DataRecord record ->
                DataRecord.of(
                        record.schema(), cells(record).map(Meter::detached).toArray());
            case RecordMap map -> new RecordMap((DataRecord) requireNonNull(detached(map.record())));
            default -> holdsRecords(value) ? SqlValues.mapElements(value, Meter::detached) : value;
        };
    }

    private static boolean holdsRecords(@Nullable Object value) {
        if (value instanceof DataRecord || value instanceof RecordMap) return true;
        if (value instanceof Map<?, ?> map) return holdsRecords(map.values());
        return value instanceof Collection<?> elements && elements.stream().anyMatch(Meter::holdsRecords);
    }

    private static long size(@Nullable Object value) {
        long contents = switch (value) {
            case null -> 0;
            case String text -> OBJECT_BYTES + 2L * text.length();
            case byte[] bytes -> bytes.length;
            case ByteString bytes -> OBJECT_BYTES + bytes.length();
            case BigDecimal number -> OBJECT_BYTES + number.precision();
            case Object[] cells -> size(Arrays.asList(cells));
            case DataRecord record -> cells(record).mapToLong(Meter::size).sum();
            case RecordMap map -> size(map.record());
            case Map<?, ?> map -> size(map.keySet()) + size(map.values());
            case Collection<?> elements ->
                elements.stream().mapToLong(Meter::size).sum();
            default -> 0;
        };
        return OBJECT_BYTES + contents;
    }

    private static Stream<@Nullable Object> cells(DataRecord record) {
        return IntStream.range(0, record.schema().fields().size()).mapToObj(record::get);
    }
}
