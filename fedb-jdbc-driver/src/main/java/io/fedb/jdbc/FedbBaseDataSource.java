package io.fedb.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.fedb.attestation.Policy;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.naming.NamingException;
import javax.naming.RefAddr;
import javax.naming.Reference;
import javax.naming.StringRefAddr;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGProperty;
import org.postgresql.ds.common.BaseDataSource;

/** The bean properties of FEDB's data sources: all of pgjdbc's, and FEDB's own. */
public abstract class FedbBaseDataSource extends BaseDataSource implements Serializable {
    private static final long serialVersionUID = 1L;

    private static final String EMBEDDED = "embedded";
    private static final String PASSPHRASE = ConnectionSettings.Property.KEY_PASSPHRASE.key();

    /** What pgjdbc does not know. */
    private TreeMap<String, String> own = new TreeMap<>();

    private boolean embedded;

    FedbBaseDataSource() {
        setLogServerErrorDetail(false);
    }

    @Override
    public Connection getConnection(@Nullable String user, @Nullable String password) throws SQLException {
        Properties secrets = new Properties();
        PGProperty.USER.set(secrets, user);
        PGProperty.PASSWORD.set(secrets, password);
        if (own.containsKey(PASSPHRASE)) {
            secrets.setProperty(PASSPHRASE, own.get(PASSPHRASE));
        }
        return requireNonNull(new FedbDriver().connect(getUrl(), secrets));
    }

    /** A FEDB URL, without the user, the password and the passphrase. */
    @Override
    public String getUrl() {
        StringBuilder url = new StringBuilder(ConnectionSettings.fedbUrl(super.getUrl(), embedded));
        own.forEach((name, value) -> {
            if (!name.equals(PASSPHRASE)) {
                url.append(url.indexOf("?") < 0 ? '?' : '&').append(name).append('=');
                url.append(URLEncoder.encode(value, UTF_8));
            }
        });
        return url.toString();
    }

    /** Takes either form of FEDB's URLs, and sets the properties that it names. */
    @Override
    public void setUrl(String url) {
        Properties parsed = ConnectionSettings.parse(url, new Properties());
        if (parsed == null) {
            throw new IllegalArgumentException(ConnectionSettings.URL_FORMS);
        }
        embedded = ConnectionSettings.isEmbedded(url);
        for (String name : parsed.stringPropertyNames()) {
            PGProperty known = PGProperty.forName(name);
            if (known == null) {
                setOwn(name, parsed.getProperty(name));
            } else {
                setProperty(known, parsed.getProperty(name));
            }
        }
    }

    @Override
    public @Nullable String getProperty(String name) throws SQLException {
        return isOwn(name) ? own.get(name) : super.getProperty(name);
    }

    /** Also takes FEDB's properties, and an embedded server's settings as {@code server.NAME}. */
    @Override
    public void setProperty(String name, @Nullable String value) throws SQLException {
        if (isOwn(name)) {
            setOwn(name, value);
        } else {
            super.setProperty(name, value);
        }
    }

    /** Whether the hosts are PostgreSQL's, with the server inside this JVM. */
    public boolean isEmbedded() {
        return embedded;
    }

    public void setEmbedded(boolean embedded) {
        this.embedded = embedded;
    }

    public @Nullable String getKeyFile() {
        return own.get(ConnectionSettings.Property.KEY_FILE.key());
    }

    public void setKeyFile(@Nullable String path) {
        setOwn(ConnectionSettings.Property.KEY_FILE.key(), path);
    }

    public void setKeyPassphrase(@Nullable String passphrase) {
        setOwn(PASSPHRASE, passphrase);
    }

    public void setKeyPassphraseHandle(@Nullable String id) {
        setOwn(PassphraseHandle.PROPERTY, id);
    }

    public void setConfidentialColumns(@Nullable String columns) {
        setOwn(ConnectionSettings.Property.CONFIDENTIAL_COLUMNS.key(), columns);
    }

    public void setLargeObjects(boolean allowed) {
        setOwn(ConnectionSettings.Property.LARGE_OBJECTS.key(), "" + allowed);
    }

    public void setAttestation(@Nullable String kind) {
        setOwn("attestation", kind);
    }

    public void setAttestationRoot(@Nullable String digest) {
        setOwn("attestationRoot", digest);
    }

    public void setEnclaveMeasurement(@Nullable String digests) {
        setOwn("enclaveMeasurement", digests);
    }

    public void setEnclaveSigner(@Nullable String digests) {
        setOwn("enclaveSigner", digests);
    }

    public void setEnclaveMinVersion(int version) {
        setOwn("enclaveMinVersion", "" + version);
    }

    public void setEnclaveDebug(boolean allowed) {
        setOwn("enclaveDebug", "" + allowed);
    }

    public void setTcbStatus(@Nullable String statuses) {
        setOwn("tcbStatus", statuses);
    }

    @Override
    protected Reference createReference() {
        return new Reference(getClass().getName(), FedbDataSourceFactory.class.getName(), null);
    }

    @Override
    public Reference getReference() throws NamingException {
        Reference reference = super.getReference();
        reference.add(new StringRefAddr(EMBEDDED, "" + embedded));
        own.forEach((name, value) -> reference.add(new StringRefAddr(name, value)));
        return reference;
    }

    @Override
    public void setFromReference(Reference reference) {
        if (reference.get("serverName") != null) {
            super.setFromReference(reference);
        }
        for (RefAddr address : Collections.list(reference.getAll())) {
            String name = address.getType();
            String value = String.valueOf(address.getContent());
            PGProperty known = PGProperty.forName(name);
            if (name.equals(EMBEDDED)) {
                embedded = Boolean.parseBoolean(value);
            } else if (name.equals("url")) {
                setUrl(value);
            } else if (isOwn(name)) {
                setOwn(name, value);
            } else if (known != null) {
                setProperty(known, value);
            }
        }
    }

    @Override
    public void initializeFrom(BaseDataSource source) throws IOException, ClassNotFoundException {
        super.initializeFrom(source);
        if (source instanceof FedbBaseDataSource other) {
            own = new TreeMap<>(other.own);
            embedded = other.embedded;
        }
    }

    private static boolean isOwn(String name) {
        return name.startsWith("server.")
                || Policy.PROPERTIES.containsKey(name)
                || Stream.of(ConnectionSettings.Property.values())
                        .anyMatch(property -> property.key().equals(name));
    }

    private void setOwn(String name, @Nullable String value) {
        own.compute(name, (key, old) -> value);
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        writeBaseObject(out);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        readBaseObject(in);
    }
}
