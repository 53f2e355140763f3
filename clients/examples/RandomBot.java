// A bot on standard input and output, with no dependencies (Java 11 or later).
//
//     harary check RandomBot.java --game gomoku
//     harary tournament gomoku RandomBot.java greedy

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

public class RandomBot {
    private static final Random CHANCE = new Random();

    /** Your bot goes here. `start` has what never changes, such as "winning_sets". */
    static String move(Map<?, ?> start, Map<?, ?> state) {
        List<?> legal = (List<?>) state.get("legal");
        return (String) legal.get(CHANCE.nextInt(legal.size()));
    }

    public static void main(String[] arguments) throws IOException {
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        Map<?, ?> start = null;
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            Map<?, ?> message = (Map<?, ?>) new Json(line).value();
            if ("start".equals(message.get("type"))) {
                start = message;
            } else if (Boolean.TRUE.equals(message.get("your_turn"))) {
                // Only the move goes to System.out; print anything else to System.err.
                System.out.println(move(start, message));
                System.out.flush();
            }
        }
    }

    /** Reads well-formed JSON as Map, List, String, Double, Boolean and null. */
    static class Json {
        private final String text;
        private int at = 0;

        Json(String text) {
            this.text = text;
        }

        Object value() {
            if (skip('{')) {
                Map<Object, Object> map = new HashMap<>();
                while (!skip('}')) map.put(value(), value());
                return map;
            }
            if (skip('[')) {
                List<Object> list = new ArrayList<>();
                while (!skip(']')) list.add(value());
                return list;
            }
            return skip('"') ? string() : word();
        }

        /** Passes any separators, and then `expected` if that comes next. */
        private boolean skip(char expected) {
            while (" ,:".indexOf(text.charAt(at)) >= 0) at++;
            if (text.charAt(at) != expected) return false;
            at++;
            return true;
        }

        private String string() {
            var result = new StringBuilder();
            for (char next = text.charAt(at++); next != '"'; next = text.charAt(at++)) {
                result.append(next == '\\' ? escaped() : next);
            }
            return result.toString();
        }

        private char escaped() {
            char code = text.charAt(at++);
            if (code == 'u') {
                at += 4;
                return (char) Integer.parseInt(text.substring(at - 4, at), 16);
            }
            int control = "bfnrt".indexOf(code);
            return control < 0 ? code : "\b\f\n\r\t".charAt(control);
        }

        private Object word() {
            int from = at;
            while (" ,]}".indexOf(text.charAt(at)) < 0) at++;
            String word = text.substring(from, at);
            if (word.equals("null")) return null;
            if (word.equals("true") || word.equals("false")) return Boolean.valueOf(word);
            return Double.valueOf(word);
        }
    }
}
