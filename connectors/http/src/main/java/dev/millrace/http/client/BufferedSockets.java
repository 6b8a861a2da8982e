package dev.millrace.http.client;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import javax.net.SocketFactory;
import org.jspecify.annotations.Nullable;

/** Sockets that gather what is written until a flush. OkHttp writes 8 KB at a time, which makes a large upload mostly system calls. */
final class BufferedSockets extends SocketFactory {
    private static final int BUFFER = 128 << 10;

    @Override
    public Socket createSocket() {
        return new Socket() {
            private @Nullable OutputStream buffered;

            @Override
            public synchronized OutputStream getOutputStream() throws IOException {
                if (buffered == null) buffered = new BufferedOutputStream(super.getOutputStream(), BUFFER);
                return buffered;
            }
        };
    }

    @Override
    public Socket createSocket(String host, int port) throws IOException {
        return getDefault().createSocket(host, port);
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress from, int fromPort) throws IOException {
        return getDefault().createSocket(host, port, from, fromPort);
    }

    @Override
    public Socket createSocket(InetAddress host, int port) throws IOException {
        return getDefault().createSocket(host, port);
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress from, int fromPort) throws IOException {
        return getDefault().createSocket(host, port, from, fromPort);
    }
}
