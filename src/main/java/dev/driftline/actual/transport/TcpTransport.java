package dev.driftline.actual.transport;

import dev.driftline.actual.engine.EngineException;
import dev.driftline.base.Background;
import dev.driftline.base.OperatingSystem;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NoRouteToHostException;
import java.net.Socket;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.jspecify.annotations.Nullable;

/** TCP, with TLS when there is a folder of certificates. */
record TcpTransport(URI uri, @Nullable Path tls) implements Transport {
  private static final int PLAIN_PORT = 2375;
  private static final int TLS_PORT = 2376;

  static TcpTransport of(String url, @Nullable Path tls) {
    try {
      URI written = new URI(url).parseServerAuthority();
      if (written.getHost() == null || written.getUserInfo() != null) {
        throw new URISyntaxException(url, "no host, or a user");
      }
      int port = written.getPort() >= 0 ? written.getPort() : tls == null ? PLAIN_PORT : TLS_PORT;
      return new TcpTransport(
          new URI("tcp", null, written.getHost(), port, written.getPath(), null, null), tls);
    } catch (URISyntaxException e) {
      throw new EngineException(
          "A TCP address is written tcp://host:port, with no user or password.");
    }
  }

  @Override
  public Connection connect() throws InterruptedException {
    try {
      TlsFolder certificates = tls == null ? null : new TlsFolder(tls);
      // A lookup cannot be interrupted, but waiting for one can.
      Socket plain =
          reach(Background.start("lookup", () -> InetAddress.getAllByName(uri.getHost())).get());
      try {
        Socket socket = certificates == null ? plain : certificates.secure(plain, uri.getHost());
        String basePath = URI.create(uri.toASCIIString()).getRawPath().replaceFirst("/+$", "");
        return Connection.open(
            new Wire(
                socket.getInputStream(),
                socket.getOutputStream(),
                plain,
                uri.getAuthority(),
                basePath),
            false);
      } catch (IOException | RuntimeException e) {
        plain.close();
        throw e;
      }
    } catch (ExecutionException e) {
      throw new EngineException(
          "The name " + uri.getHost() + " does not resolve. Check its spelling and your DNS.", e);
    } catch (IOException e) {
      throw new EngineException(explain(e), e);
    }
  }

  /** Tries each of the name's addresses in turn. */
  private Socket reach(InetAddress[] addresses) throws IOException {
    for (int at = 0; ; at++) {
      Socket socket = SocketChannel.open().socket(); // unlike a plain one, an interrupt closes it
      try {
        socket.setTcpNoDelay(true);
        socket.connect(
            new InetSocketAddress(addresses[at], uri.getPort()),
            (int) Connection.CONNECT_LIMIT.toMillis());
        return socket;
      } catch (IOException e) {
        socket.close();
        if (at == addresses.length - 1) {
          throw e;
        }
      }
    }
  }

  private String explain(IOException failure) {
    String reason = String.valueOf(failure.getMessage());
    String server = uri.getAuthority();
    if (failure instanceof InterruptedIOException || reason.contains("timed out")) {
      return "The connection to "
          + server
          + " timed out. Check that the host is up and that no firewall blocks the port.";
    }
    if (failure instanceof NoRouteToHostException || reason.contains("is unreachable")) {
      return "There is no route to " + server + ". " + OperatingSystem.CURRENT.noRouteAdvice();
    }
    if (failure instanceof ConnectException) {
      return "Connection refused by "
          + server
          + ". Check that Docker runs there and listens on that port.";
    }
    if (tls == null) {
      return "No Docker engine answers at " + server + ": " + reason;
    }
    if (failure instanceof SSLPeerUnverifiedException
        || reason.contains("No subject alternative")
        || reason.contains("No name matching")) {
      return "The engine's certificate is not valid for the name "
          + uri.getHost()
          + ". Use a name that it lists, or issue a new one.";
    }
    if (reason.contains("validity check failed")) {
      return "The engine's certificate has expired or is not valid yet. Renew it, or check this computer's clock.";
    }
    if (reason.contains("PKIX") || reason.contains("Signature does not match")) {
      return "The engine's certificate is not signed by "
          + tls.resolve("ca.pem")
          + ". Put the right authority's certificate there.";
    }
    if (failure instanceof SSLException && reason.contains("Unsupported or unrecognized")) {
      return server
          + " does not speak TLS. Check the port; Docker's usual one for TLS is "
          + TLS_PORT
          + ".";
    }
    // TLS 1.3 rejects a client only after the handshake, so that can show as a bare reset.
    return server
        + " ended the TLS connection, most likely over the client certificate. Check cert.pem and key.pem in "
        + tls
        + ". ("
        + reason
        + ")";
  }
}
