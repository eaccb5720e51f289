package io.pumphouse.app;

import com.sun.net.httpserver.HttpExchange;
import io.pumphouse.local.Host;
import io.pumphouse.local.tap.TapTarget;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.report.TapPage;
import io.pumphouse.queue.Answer;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Answers the requests at {@link TapPage#PATH}. */
final class TapRequests {
    private static final Pattern FORM =
            Pattern.compile(TapPage.PATH + "(pump|writer|stream)/([a-z0-9.-]+/[a-z0-9.-]+)\\?tap=([\\w-]{1,64})");

    private TapRequests() {}

    static Answer answer(Host host, HttpExchange exchange) {
        Matcher request = FORM.matcher(exchange.getRequestURI().toString());
        if (!request.matches()) {
            return Answer.text(404, "a tap is at " + TapPage.PATH + "KIND/NAMESPACE/NAME?tap=ID");
        }
        TapTarget target = new TapTarget(
                TapTarget.Kind.valueOf(request.group(1).toUpperCase(Locale.ROOT)),
                QualifiedName.parse(request.group(2)));
        return switch (exchange.getRequestMethod()) {
            case "GET" -> Answer.json(host.tap(request.group(3), target));
            case "DELETE" -> {
                host.closeTap(request.group(3));
                yield Answer.json(true);
            }
            default -> Answer.text(405, "use GET or DELETE");
        };
    }
}
