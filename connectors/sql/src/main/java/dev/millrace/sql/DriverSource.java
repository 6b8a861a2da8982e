package dev.millrace.sql;

import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import javax.sql.DataSource;

/** Opens connections for the pool, which logs its failures and so must see neither the URL nor a password. */
final class DriverSource implements DataSource {
    /** A pool that is closing waits this long for a connection that is being opened. */
    private static final int SECONDS_TO_SETTLE = 1;

    private final Driver driver;
    private final String url;
    private final Properties properties;
    private final Redactor redactor;

    DriverSource(Driver driver, String url, Properties properties, Redactor redactor) {
        boolean mariaDb = driver.getClass().getName().equals(Drivers.MARIADB);
        this.driver = driver;
        this.url = mariaDb ? url.replaceFirst("^jdbc:mysql:", "jdbc:mariadb:") : url;
        this.properties = properties;
        this.redactor = redactor;
    }

    @Override
    public Connection getConnection() throws SQLException {
        Connection connection;
        try {
            connection = driver.connect(url, (Properties) properties.clone());
        } catch (SQLException | RuntimeException | LinkageError e) {
            throw new SQLException(redactor.explain(e));
        }
        if (connection == null) {
            throw new SQLException(driver.getClass().getName() + " does not take a URL of this form");
        }
        return connection;
    }

    @Override
    public Connection getConnection(String user, String password) throws SQLException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public int getLoginTimeout() {
        return SECONDS_TO_SETTLE;
    }

    @Override
    public void setLoginTimeout(int seconds) {
        // The driver's own limit applies: the pool's is the short wait for a free connection.
    }

    @Override
    public PrintWriter getLogWriter() throws SQLException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public void setLogWriter(PrintWriter log) throws SQLException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        return driver.getParentLogger();
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return false;
    }
}
