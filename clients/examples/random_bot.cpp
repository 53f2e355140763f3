// A bot on standard input and output, with no dependencies (C++17 or later). harary compiles it.
//
//     harary check random_bot.cpp --game gomoku
//     harary tournament gomoku random_bot.cpp greedy

#include <iostream>
#include <random>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// A value of well-formed JSON. A string, a number, true, false or null is kept as `text`.
struct Json {
    std::string text;
    std::vector<Json> items;        // Of a list; or the values of an object,
    std::vector<std::string> keys;  // beside their keys.

    const Json& operator[](std::string_view key) const {
        static const Json absent;
        for (std::size_t index = 0; index < keys.size(); index++) {
            if (keys[index] == key) return items[index];
        }
        return absent;
    }
};

// Takes one value off the front of `rest`. Escapes in a string are left as they are.
Json take_json(std::string_view& rest) {
    auto next = [&rest] {
        rest.remove_prefix(rest.find_first_not_of(" ,:"));
        return rest.front();
    };
    Json value;
    char first = next();
    std::size_t end = 1;
    if (first == '{' || first == '[') {
        rest.remove_prefix(1);
        while (next() != '}' && next() != ']') {
            if (first == '{') value.keys.push_back(take_json(rest).text);
            value.items.push_back(take_json(rest));
        }
    } else if (first == '"') {
        while (rest[end] != '"') end += rest[end] == '\\' ? 2 : 1;
        value.text = rest.substr(1, end++ - 1);
    } else {
        end = rest.find_first_of(" ,]}");
        value.text = rest.substr(0, end);
    }
    rest.remove_prefix(end);
    return value;
}

// Your bot goes here. `start` has what never changes, such as "winning_sets".
std::string choose_move([[maybe_unused]] const Json& start, const Json& state) {
    static std::mt19937 chance{std::random_device{}()};
    const std::vector<Json>& legal = state["legal"].items;
    return legal[chance() % legal.size()].text;
}

int main() {
    Json start;
    for (std::string line; std::getline(std::cin, line);) {
        std::string_view rest = line;
        Json message = take_json(rest);
        if (message["type"].text == "start") {
            start = std::move(message);
        } else if (message["your_turn"].text == "true") {
            // Only the move goes to std::cout, and std::endl flushes it. Use std::cerr for the rest.
            std::cout << choose_move(start, message) << std::endl;
        }
    }
}
