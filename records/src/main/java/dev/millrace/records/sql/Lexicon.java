package dev.millrace.records.sql;

import java.util.List;
import java.util.Set;

/** How one kind of database quotes text and names, and marks comments, beyond what standard SQL has. */
public enum Lexicon {
    STANDARD,
    CALCITE(Form.E_STRINGS, Form.SLASH_COMMENTS),
    POSTGRESQL(Form.E_STRINGS, Form.DOLLAR_QUOTES, Form.NESTED_COMMENTS),
    MYSQL(Form.BACKSLASHES, Form.DOUBLE_QUOTED_TEXT, Form.BACKTICKS, Form.HASH_COMMENTS),
    /** MySQL in the mode NO_BACKSLASH_ESCAPES. */
    PLAIN_MYSQL(Form.BACKTICKS, Form.HASH_COMMENTS),
    SQLITE(Form.BACKTICKS, Form.BRACKETS),
    SQL_SERVER(Form.BRACKETS, Form.NESTED_COMMENTS),
    /** Also Redshift. */
    SNOWFLAKE(Form.BACKSLASHES, Form.DOLLAR_QUOTES, Form.SLASH_COMMENTS),
    /** Also Impala, Spark, BigQuery and ClickHouse. */
    HIVE(Form.BACKSLASHES, Form.DOUBLE_QUOTED_TEXT, Form.BACKTICKS);

    enum Form {
        /** A backslash escapes in every text literal. */
        BACKSLASHES,
        /** A backslash escapes in {@code E'...'}. */
        E_STRINGS,
        DOUBLE_QUOTED_TEXT,
        DOLLAR_QUOTES,
        BACKTICKS,
        BRACKETS,
        HASH_COMMENTS,
        SLASH_COMMENTS,
        NESTED_COMMENTS
    }

    @SuppressWarnings("ImmutableEnumChecker") // Set.of makes it immutable.
    private final Set<Form> forms;

    Lexicon(Form... forms) {
        this.forms = Set.of(forms);
    }

    /** The text as a literal. */
    public String literal(String text) {
        var sql = new SqlText(this);
        sql.appendSql("'");
        sql.appendValue(text);
        return sql + "'";
    }

    /** The statements of a script, which semicolons separate outside quotes and comments. {@code \;} separates none. */
    public List<String> statements(String script) {
        var sql = new SqlText(this);
        sql.appendScript(script);
        return sql.statements();
    }

    boolean has(Form form) {
        return forms.contains(form);
    }
}
