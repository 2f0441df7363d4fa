package dev.driftline.mode.swarm.compare;

import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.base.Hashes;
import dev.driftline.mode.swarm.spec.DesiredFile;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/**
 * The label by which a secret's content is recognised, as it cannot be read back. Anyone who can
 * list secrets sees it, so it is salted and slow.
 */
public final class SecretHash {
  public static final String LABEL = DriftlineLabels.PREFIX + "secret-hash";

  private static final Pattern FORMAT = Pattern.compile("v1:([0-9a-f]{32}):([0-9a-f]{64})");
  private static final int ROUNDS = 210_000;
  private static final int SALT_BYTES = 16;
  private static final int HASH_BITS = 256;
  private static final SecureRandom SALTS = new SecureRandom();

  /** The window compares again and again. */
  private static final Map<String, String> DERIVED = new ConcurrentHashMap<>();

  private SecretHash() {}

  public static String of(DesiredFile secret) {
    byte[] bytes = new byte[SALT_BYTES];
    SALTS.nextBytes(bytes);
    String salt = HexFormat.of().formatHex(bytes);
    return "v1:" + salt + ":" + derive(secret, salt);
  }

  /** Empty when the label is absent, masked, or of a later version. */
  static Optional<Boolean> matches(DesiredFile secret, String label) {
    Matcher parts = FORMAT.matcher(label);
    return parts.matches()
        ? Optional.of(derive(secret, parts.group(1)).equals(parts.group(2)))
        : Optional.empty();
  }

  private static String derive(DesiredFile secret, String salt) {
    String digest = Hashes.sha256(secret.data());
    return DERIVED.computeIfAbsent(
        salt + digest,
        _ -> {
          PBEKeySpec spec =
              new PBEKeySpec(
                  digest.toCharArray(), HexFormat.of().parseHex(salt), ROUNDS, HASH_BITS);
          try {
            return HexFormat.of()
                .formatHex(
                    SecretKeyFactory.getInstance("PBKDF2WithHmacSHA512")
                        .generateSecret(spec)
                        .getEncoded());
          } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has PBKDF2", e);
          }
        });
  }
}
