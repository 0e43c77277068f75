package dev.behaviorlock.evidence;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * Gives a P-256 signature its one accepted spelling. Whoever has (r, s) can make (r, n - s), which is just as valid;
 * accepting both would let a bundle be changed without the key.
 */
final class EcdsaSignatures {
    private static final BigInteger ORDER =
            new BigInteger("ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551", 16);
    private static final int SEQUENCE = 0x30;
    private static final int INTEGER = 2;

    /** Returns the DER form with the lower s, or no bytes for what is no signature. */
    static byte[] normalize(byte[] der) {
        if (der.length < 8 || der[0] != SEQUENCE || der[3] < 1 || 6 + der[3] >= der.length) {
            return new byte[0];
        }
        BigInteger r = new BigInteger(1, Arrays.copyOfRange(der, 4, 4 + der[3]));
        BigInteger s = new BigInteger(1, Arrays.copyOfRange(der, 6 + der[3], der.length));
        boolean inRange = r.signum() > 0 && s.signum() > 0 && r.max(s).compareTo(ORDER) < 0;
        return inRange ? encode(r, s) : new byte[0];
    }

    static byte[] encode(BigInteger r, BigInteger s) {
        byte[] first = r.toByteArray();
        byte[] second = s.min(ORDER.subtract(s)).toByteArray();
        ByteArrayOutputStream der = new ByteArrayOutputStream();
        der.write(SEQUENCE);
        der.write(4 + first.length + second.length);
        for (byte[] integer : new byte[][] {first, second}) {
            der.write(INTEGER);
            der.write(integer.length);
            der.writeBytes(integer);
        }
        return der.toByteArray();
    }
}
