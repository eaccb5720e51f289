package io.pumphouse.importer.script;

import io.pumphouse.model.SecretMask;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Recognises passwords, by an option's name or by the text around them. */
public final class Credentials {
    private static final String WORDS = "passw(?:or)?d|passphrase|pwd|secret|token|credentials?|authorization|cookie"
            + "|(?:api|access|account|private)[-_. ]?key|jaas\\.config";
    private static final Pattern NAME = Pattern.compile("(?i)(?:" + WORDS + ")(?:[-_.]?key)?$|(?:^|[-_.])pass$");

    private static final String LOGIN = "(?:://[\\w.%@+$-]{0,128}:|jdbc:oracle:\\w{1,8}:\\w{1,128}/)([^\\s/]{1,256})@";
    private static final Pattern LOGIN_URL = Pattern.compile(LOGIN);
    private static final String WORD = "(?:" + WORDS + "|[?&]sig|[?&]key)";
    private static final Pattern IN_VALUE = Pattern.compile("(?i)" + LOGIN + "|" + WORD + "\\s{0,8}=");
    private static final Pattern IN_COMMENT = Pattern.compile("(?i)" + LOGIN + "|" + WORD
            + "\"?[ \\t]{0,64}(?:[=:][ \\t]{0,64})?(?:'([^'\\n]{1,1024}+)'|\"([^\"\\n]{1,1024}+)\")|" + WORD
            + "[ \\t]{0,8}[=:][ \\t]{0,8}([^\\s;&'\"*]{1,1024})|!connect \\S{1,1024} \\S{1,128} (\\S{1,256})");

    private Credentials() {}

    /** Whether an option holds a credential, as a whole or inside a URL, connection string or JAAS line. */
    public static boolean isSecret(String name, String value) {
        return !value.isEmpty()
                && (NAME.matcher(name).find() || IN_VALUE.matcher(value).find());
    }

    public static boolean isUrlWithLogin(String text) {
        return LOGIN_URL.matcher(text).find();
    }

    /** Comments are kept, and an option that was commented out still holds its password. */
    public static String hide(String comment) {
        return IN_COMMENT.matcher(comment).replaceAll(match -> {
            int group = IntStream.rangeClosed(1, match.groupCount())
                    .filter(each -> match.group(each) != null)
                    .findFirst()
                    .orElseThrow();
            return Matcher.quoteReplacement(comment.substring(match.start(), match.start(group))
                    + SecretMask.HIDDEN
                    + comment.substring(match.end(group), match.end()));
        });
    }
}
