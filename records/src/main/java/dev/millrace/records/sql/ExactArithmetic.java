package dev.millrace.records.sql;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.calcite.adapter.enumerable.EnumerableAggregate;
import org.apache.calcite.adapter.enumerable.EnumerableRules;
import org.apache.calcite.adapter.enumerable.EnumerableWindow;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.convert.ConverterRule;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rel.logical.LogicalWindow;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.schema.impl.AggregateFunctionImpl;
import org.apache.calcite.schema.impl.ScalarFunctionImpl;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlUserDefinedAggFunction;
import org.apache.calcite.sql.validate.SqlUserDefinedFunction;
import org.apache.calcite.util.Optionality;
import org.jspecify.annotations.Nullable;

/**
 * Replaces the operations in which Calcite changes a number quietly: whole numbers that wrap round, and quotients of
 * decimals cut to 16 digits. The public members are called by generated code.
 */
public final class ExactArithmetic extends RexShuttle {
    private static final int USUAL_DIGITS = MathContext.DECIMAL64.getPrecision();
    private static final int FEWEST_PLACES = 6;

    private static final Map<SqlOperator, SqlOperator> CHECKED = Map.of(
            SqlStdOperatorTable.PLUS, SqlStdOperatorTable.CHECKED_PLUS,
            SqlStdOperatorTable.MINUS, SqlStdOperatorTable.CHECKED_MINUS,
            SqlStdOperatorTable.MULTIPLY, SqlStdOperatorTable.CHECKED_MULTIPLY,
            SqlStdOperatorTable.DIVIDE, SqlStdOperatorTable.CHECKED_DIVIDE,
            SqlStdOperatorTable.UNARY_MINUS, SqlStdOperatorTable.CHECKED_UNARY_MINUS);

    private static final SqlOperator QUOTIENT = new SqlUserDefinedFunction(
            name("QUOTIENT"),
            SqlKind.OTHER_FUNCTION,
            ReturnTypes.ARG0,
            null,
            null,
            requireNonNull(ScalarFunctionImpl.create(ExactArithmetic.class, "quotient")));

    private final RexBuilder builder;

    private ExactArithmetic(RexBuilder builder) {
        this.builder = builder;
    }

    /** A sum of whole numbers that fails rather than wrap round. */
    public static final class WholeSum {
        private WholeSum() {}

        public static long init() {
            return 0;
        }

        public static long add(long sum, long value) {
            return Math.addExact(sum, value);
        }

        public static long result(long sum) {
            return sum;
        }
    }

    /** Exact if it ends within the scale. Otherwise it has Calcite's 16 digits, or more to reach six places. */
    public static @Nullable BigDecimal quotient(@Nullable Object dividend, @Nullable Object divisor, int scale) {
        if (dividend == null || divisor == null) return null;
        BigDecimal top = SqlValues.decimal(dividend);
        BigDecimal bottom = SqlValues.decimal(divisor);
        // An average pads its sum to the quotient's scale first.
        if (top.scale() >= CalciteTypes.QUOTIENT_SCALE) top = top.stripTrailingZeros();
        BigDecimal full = top.divide(bottom, scale, RoundingMode.HALF_EVEN);
        if (full.multiply(bottom).compareTo(top) == 0) {
            BigDecimal exact = top.divide(bottom);
            return exact.setScale(Math.max(0, exact.scale()));
        }
        int places = Math.max(USUAL_DIGITS - (full.precision() - scale), Math.max(FEWEST_PLACES, top.scale()));
        return top.divide(bottom, Math.min(places, scale), RoundingMode.HALF_EVEN);
    }

    static RelNode apply(RelNode node) {
        return switch (node) {
            case EnumerableAggregate aggregate ->
                aggregate.copy(
                        aggregate.getTraitSet(),
                        aggregate.getInput(),
                        aggregate.getGroupSet(),
                        aggregate.getGroupSets(),
                        aggregate.getAggCallList().stream()
                                .map(ExactArithmetic::checked)
                                .toList());
            case EnumerableWindow window -> checked(window);
            default -> node.accept(new ExactArithmetic(node.getCluster().getRexBuilder()));
        };
    }

    @Override
    public RexNode visitCall(RexCall original) {
        var call = (RexCall) super.visitCall(original);
        if (onlyPads(call)) return builder.makeCall(call.getType(), SqlStdOperatorTable.UNARY_PLUS, call.getOperands());
        if (!CHECKED.containsKey(call.getOperator())) return call;
        if (!call.getOperands().stream().allMatch(operand -> SqlTypeUtil.isExactNumeric(operand.getType())))
            return call;
        RelDataType type = call.getType();
        if (SqlTypeUtil.isIntType(type))
            return builder.makeCall(type, CHECKED.get(call.getOperator()), call.getOperands());
        if (call.getKind() != SqlKind.DIVIDE) return call;
        var operands = new ArrayList<>(call.getOperands());
        operands.add(builder.makeExactLiteral(BigDecimal.valueOf(type.getScale())));
        return builder.makeCall(type, QUOTIENT, operands);
    }

    /** An average ends with a cast to the type that it already has, which would fill its scale with zeros. */
    private static boolean onlyPads(RexCall call) {
        return call.getKind() == SqlKind.CAST
                && SqlTypeUtil.isDecimal(call.getType())
                && SqlTypeUtil.equalSansNullability(
                        call.getType(), call.getOperands().getFirst().getType());
    }

    private static AggregateCall checked(AggregateCall call) {
        return AggregateCall.create(
                call.getParserPosition(),
                checked(call.getAggregation(), call.getType()),
                call.isDistinct(),
                call.isApproximate(),
                call.ignoreNulls(),
                call.rexList,
                call.getArgList(),
                call.filterArg,
                call.distinctKeys,
                call.collation,
                call.getType(),
                call.getName());
    }

    private static RelNode checked(EnumerableWindow window) {
        var groups = new ArrayList<Window.Group>();
        for (Window.Group group : window.groups) {
            List<Window.RexWinAggCall> calls = group.aggCalls.stream()
                    .map(call -> new Window.RexWinAggCall(
                            checked((SqlAggFunction) call.getOperator(), call.getType()),
                            call.getType(),
                            call.getOperands(),
                            call.ordinal,
                            call.distinct,
                            call.ignoreNulls))
                    .toList();
            groups.add(new Window.Group(
                    group.keys,
                    group.isRows,
                    group.lowerBound,
                    group.upperBound,
                    group.exclude,
                    group.orderKeys,
                    calls));
        }
        RelNode logical = LogicalWindow.create(
                window.getTraitSet(), window.getInput(), window.constants, window.getRowType(), groups);
        return requireNonNull(((ConverterRule) EnumerableRules.ENUMERABLE_WINDOW_RULE).convert(logical))
                .copy(window.getTraitSet(), window.getInputs());
    }

    private static SqlAggFunction checked(SqlAggFunction function, RelDataType type) {
        boolean sum = function.getKind() == SqlKind.SUM || function.getKind() == SqlKind.SUM0;
        if (!sum || type.getSqlTypeName() != SqlTypeName.BIGINT) return function;
        return new SqlUserDefinedAggFunction(
                name(function.getName()),
                function.getKind(),
                ReturnTypes.explicit(type),
                null,
                null,
                requireNonNull(AggregateFunctionImpl.create(WholeSum.class)),
                false,
                false,
                Optionality.FORBIDDEN);
    }

    private static SqlIdentifier name(String name) {
        return new SqlIdentifier(name, SqlParserPos.ZERO);
    }
}
