package io.fedb.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.persistence.AttributeConverter;
import java.math.BigDecimal;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.time.LocalDate;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** What applications write without FEDB: a converter with AES-256-GCM and a random nonce. It serves one thread. */
abstract class FieldCipher<T> implements AttributeConverter<T, byte[]> {
    /** For the types of the clinic's confidential attributes, which no other attribute has. */
    private static final int NONCE_BYTES = 12;

    private static final int TAG_BITS = 128;
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final SecretKeySpec KEY = new SecretKeySpec(random(32), "AES");

    private final Cipher cipher;

    FieldCipher() {
        try {
            cipher = Cipher.getInstance("AES/GCM/NoPadding");
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    abstract T parse(String text);

    @Override
    public byte[] convertToDatabaseColumn(T value) {
        byte[] text = String.valueOf(value).getBytes(UTF_8);
        byte[] field = Arrays.copyOf(random(NONCE_BYTES), NONCE_BYTES + text.length + TAG_BITS / Byte.SIZE);
        try {
            start(Cipher.ENCRYPT_MODE, field).doFinal(text, 0, text.length, field, NONCE_BYTES);
            return field;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public T convertToEntityAttribute(byte[] field) {
        try {
            byte[] text = start(Cipher.DECRYPT_MODE, field).doFinal(field, NONCE_BYTES, field.length - NONCE_BYTES);
            return parse(new String(text, UTF_8));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private Cipher start(int mode, byte[] field) throws GeneralSecurityException {
        cipher.init(mode, KEY, new GCMParameterSpec(TAG_BITS, field, 0, NONCE_BYTES));
        return cipher;
    }

    private static byte[] random(int length) {
        byte[] bytes = new byte[length];
        RANDOM.nextBytes(bytes);
        return bytes;
    }

    static final class Text extends FieldCipher<String> {
        @Override
        String parse(String text) {
            return text;
        }
    }

    static final class Date extends FieldCipher<LocalDate> {
        @Override
        LocalDate parse(String text) {
            return LocalDate.parse(text);
        }
    }

    static final class Money extends FieldCipher<BigDecimal> {
        @Override
        BigDecimal parse(String text) {
            return new BigDecimal(text);
        }
    }
}
