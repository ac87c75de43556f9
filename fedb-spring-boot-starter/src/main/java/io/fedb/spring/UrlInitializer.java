package io.fedb.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.jdbc.PassphraseHandle;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.support.DefaultSingletonBeanRegistry;
import org.springframework.boot.context.properties.bind.BindContext;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.boot.context.properties.source.UnboundElementsSourceFilter;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.PropertySource;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/**
 * Adds the {@code fedb.*} properties to each FEDB URL among the application's properties. The URL is the one thing that
 * reaches the driver from every pool, migration tool and data source of the application's own.
 */
final class UrlInitializer implements ApplicationContextInitializer<ConfigurableApplicationContext> {
    private static final Pattern URL_NAME = Pattern.compile("(?i).*url");

    /** A misspelt name could drop a policy unnoticed. Variables are exempt, since the server has FEDB_ ones too. */
    private static final class KnownNames extends NoUnboundElementsBindHandler {
        KnownNames() {
            super(BindHandler.DEFAULT, new UnboundElementsSourceFilter());
        }

        /** Boot would take a number or a flag that is left empty for an unknown name. */
        @Override
        public <T> @Nullable Bindable<T> onStart(
                ConfigurationPropertyName name, Bindable<T> target, BindContext context) {
            onSuccess(name, target, context, "");
            return super.onStart(name, target, context);
        }
    }

    @Override
    public void initialize(ConfigurableApplicationContext context) {
        ConfigurableEnvironment environment = context.getEnvironment();
        FedbProperties properties = Binder.get(environment)
                .bindOrCreate(FedbProperties.PREFIX, Bindable.of(FedbProperties.class), new KnownNames());
        Map<String, String> passphrase = handleFor(properties, context);

        // All are resolved before any is replaced, since one may be a placeholder in another.
        Map<String, PropertySource<?>> overlays = new LinkedHashMap<>();
        for (PropertySource<?> source : environment.getPropertySources()) {
            Map<String, Object> urls = urlsIn(source, environment, url -> {
                Map<String, String> additions = properties.forUrl(url.startsWith("jdbc:fedb:postgresql:"));
                additions.putAll(passphrase);
                return complete(url, additions);
            });
            if (!urls.isEmpty()) {
                overlays.put(source.getName(), overlay(source, urls));
            }
        }
        overlays.forEach(environment.getPropertySources()::addBefore);

        if (overlays.isEmpty() && !properties.guards().isEmpty()) {
            Map.Entry<String, String> guard =
                    properties.guards().entrySet().iterator().next();
            throw new InvalidConfigurationPropertyValueException(
                    FedbProperties.PREFIX + "." + guard.getKey(),
                    guard.getValue(),
                    "It would have no effect, since no property whose name ends in \"url\" holds a jdbc:fedb: URL. Set"
                            + " spring.datasource.url, or move this into the URL that your code makes.");
        }
    }

    private static Map<String, String> handleFor(FedbProperties properties, ConfigurableApplicationContext context) {
        String passphrase = properties.keyPassphrase();
        if (passphrase == null || passphrase.isEmpty()) {
            return Map.of();
        }
        PassphraseHandle handle = new PassphraseHandle(passphrase);
        // Registered first, it outlasts every pool.
        ((DefaultSingletonBeanRegistry) context.getBeanFactory())
                .registerDisposableBean("fedbPassphrase", handle::close);
        return Map.of(PassphraseHandle.PROPERTY, handle.id());
    }

    private static Map<String, Object> urlsIn(
            PropertySource<?> source, ConfigurableEnvironment environment, UnaryOperator<String> completion) {
        Map<String, Object> urls = new HashMap<>();
        if (source instanceof EnumerablePropertySource<?> listed) {
            for (String name : listed.getPropertyNames()) {
                if (URL_NAME.matcher(name).matches() && source.getProperty(name) instanceof CharSequence text) {
                    String url =
                            environment.resolvePlaceholders(text.toString()).strip();
                    if (url.startsWith("jdbc:fedb:")) {
                        urls.put(name, completion.apply(url));
                    }
                }
            }
        }
        return urls;
    }

    /** Boot reads names such as SPRING_DATASOURCE_URL only from a source of this class and with such a name. */
    private static PropertySource<?> overlay(PropertySource<?> source, Map<String, Object> urls) {
        String name = "fedbUrls-" + source.getName();
        return source instanceof SystemEnvironmentPropertySource
                ? new SystemEnvironmentPropertySource(name, urls)
                : new MapPropertySource(name, urls);
    }

    private static String complete(String url, Map<String, String> additions) {
        StringBuilder completed = new StringBuilder(url);
        additions.forEach((name, value) -> {
            if (!Pattern.compile("(?i)[?&]" + Pattern.quote(name) + "=")
                    .matcher(url)
                    .find()) {
                completed.append(completed.indexOf("?") < 0 ? '?' : '&');
                completed.append(URLEncoder.encode(name, UTF_8)).append('=').append(URLEncoder.encode(value, UTF_8));
            }
        });
        return completed.toString();
    }
}
