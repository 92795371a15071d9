// Writes C++ values and exceptions as answers. It keeps to C++11, since a course may ask for that.

#include <cxxabi.h>

#include <cstdlib>
#include <exception>
#include <iostream>
#include <sstream>
#include <string>
#include <tuple>
#include <type_traits>
#include <typeinfo>
#include <utility>

namespace turnmark {

// Among the overloads that fit a type, the one with the highest rank is taken.
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};
template <bool Condition> using If = typename std::enable_if<Condition>::type;
template <class T> using Plain = typename std::decay<T>::type;

constexpr int deepest = 28;

inline void text(const std::string &string) { turnmark_text(string.data(), string.size()); }

inline void replace_all(std::string &text, const std::string &from, const std::string &to) {
    for (size_t place; (place = text.find(from)) != std::string::npos;) text.replace(place, from.size(), to);
}

// As a programmer would write it.
inline std::string tidy(std::string name) {
    replace_all(name, "__cxx11::", "");
    replace_all(name, "__1::", "");
    replace_all(name, "std::basic_string<char, std::char_traits<char>, std::allocator<char> >", "std::string");
    replace_all(name, "std::basic_string<char>", "std::string");
    replace_all(name, "long long int", "long long");
    replace_all(name, "long unsigned int", "unsigned long");
    replace_all(name, "long int", "long");
    replace_all(name, "short int", "short");
    return name;
}

template <class T> const char *signature() { return __PRETTY_FUNCTION__; }

template <class T> std::string type_name() {
    std::string whole = signature<typename std::remove_cv<T>::type>();
    size_t start = whole.find("T = ") + 4;
    return tidy(whole.substr(start, whole.size() - 1 - start));
}

// ---- Values ----

template <class T> void put(T &&value, int depth);

template <class T> void put_items(T &items, int depth) {
    const char *separator = "";
    turnmark_json("[");
    for (auto place = std::begin(items); place != std::end(items) && !turnmark_is_full(); ++place) {
        turnmark_json(separator);
        put(*place, depth + 1);
        separator = ",";
    }
    turnmark_json("]");
}

template <size_t I, class T> If<I == std::tuple_size<Plain<T>>::value> put_parts(T &, int) {}

template <size_t I, class T> If<(I < std::tuple_size<Plain<T>>::value)> put_parts(T &parts, int depth) {
    if (I > 0) turnmark_json(",");
    put(std::get<I>(parts), depth + 1);
    put_parts<I + 1>(parts, depth);
}

// An item of a `std::vector<bool>` is an object that stands for a bool.
template <class T> auto put_as(T &value, int, Rank<9>) -> decltype(value.flip(), void(static_cast<bool>(value))) {
    turnmark_json(value ? "true" : "false");
}

template <class T> If<std::is_arithmetic<T>::value || std::is_enum<T>::value> put_as(T &value, int, Rank<8>) {
    if (std::is_same<Plain<T>, bool>::value) turnmark_json(static_cast<bool>(value) ? "true" : "false");
    else if (std::is_same<Plain<T>, char>::value) text(std::string(1, static_cast<char>(value)));
    else if (std::is_floating_point<T>::value) turnmark_real(static_cast<double>(value), sizeof value == sizeof(float));
    else if (std::is_unsigned<T>::value) turnmark_unsigned(static_cast<unsigned long long>(value));
    else turnmark_signed(static_cast<long long>(value));
}

template <class T> If<!std::is_class<T>::value && std::is_convertible<T &, const char *>::value> put_as(T &value, int, Rank<7>) {
    turnmark_string(value, std::is_array<T>::value ? sizeof value : size_t(-1));
}

template <class T> auto put_as(T &value, int, Rank<6>) -> decltype(Plain<T>::npos, turnmark_text(value.data(), value.size())) {
    turnmark_text(value.data(), value.size());
}

template <class T, class = typename T::mapped_type> auto put_as(T &value, int depth, Rank<5>) -> decltype(void(value.begin())) {
    turnmark_json("{\"map\":");
    put_items(value, depth);
    turnmark_json("}");
}

template <class T, class = typename T::key_type> auto put_as(T &value, int depth, Rank<4>) -> decltype(void(value.begin())) {
    turnmark_json("{\"set\":");
    put_items(value, depth);
    turnmark_json("}");
}

// Only the library's own containers are walked. A student's iterators may be unfinished, and are for steps to test.
template <class T> auto is_container(int) -> decltype(std::declval<T &>().max_size(), std::true_type());
template <class T> std::is_array<T> is_container(long);

template <class T> If<decltype(is_container<T>(0))::value> put_as(T &value, int depth, Rank<3>) { put_items(value, depth); }

template <class T> If<(std::tuple_size<Plain<T>>::value > 0)> put_as(T &value, int depth, Rank<2>) {
    turnmark_json("[");
    put_parts<0>(value, depth);
    turnmark_json("]");
}

template <class T> auto put_as(T &value, int depth, Rank<1>) -> decltype(value.has_value(), value.reset(), void(*value)) {
    if (value.has_value()) put(*value, depth + 1);
    else turnmark_json("null");
}

template <class T> bool is_null(T *pointer, int) { return !pointer; }
template <class T, class = typename T::element_type> auto is_null(T &pointer, int) -> decltype(!pointer.get()) { return !pointer.get(); }
template <class T> bool is_null(T &, long) { return false; }

template <class T> void put_as(T &value, int, Rank<0>) {
    if (is_null(value, 0)) turnmark_json("null");
    else turnmark_other(("a value of the type " + type_name<T>()).c_str());
}

template <class T> void put(T &&value, int depth) {
    if (depth < deepest) put_as(value, depth, Rank<9>());
    else turnmark_other("a value that is nested too deeply");
}

#ifndef TURNMARK_SHOWS_NOTHING
template <class T, class = If<std::is_class<T>::value || std::is_arithmetic<T>::value || std::is_enum<T>::value>>
auto show(T &value, int) -> decltype(void(std::declval<std::ostream &>() << value)) {
    std::ostringstream shown;
    shown << std::boolalpha << value;
    turnmark_key("shows");
    text(shown.str());
}
#endif
template <class T> void show(T &, long) {}

template <class T> If<std::is_object<T>::value && !std::is_volatile<T>::value> keep(T *pointer, int) { turnmark_keep(pointer); }
template <class T> void keep(T &, long) {}

// `(expression), Sender()` sends a value. If the expression is void, that is the ordinary comma and sends nothing.
struct Sender {};

template <class T> void operator,(T &&value, Sender) {
    keep(value, 0);
    if (turnmark_wants_value()) {
        turnmark_begin_value();
        put(value, 0);
        turnmark_end_value();
    }
    turnmark_key("type");
    text(type_name<typename std::remove_reference<T>::type>());
    if (turnmark_wants_shown()) show(value, 0);
}

// ---- Exceptions ----

inline std::string name_of(const std::type_info &type) {
    char *demangled = abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr);
    std::string name = demangled ? demangled : type.name();
    std::free(demangled);
    return tidy(name);
}

// The Itanium ABI, which GCC and Clang follow, puts a pointer to a class's only base just after its type_info.
inline const std::type_info *base_of(const std::type_info &type) {
    if (name_of(typeid(type)) != "__cxxabiv1::__si_class_type_info") return nullptr;
    return *reinterpret_cast<const std::type_info *const *>(&type + 1);
}

inline std::string current_message() {
    try {
        throw;
    } catch (const std::exception &exception) {
        return exception.what();
    } catch (const std::string &message) {
        return message;
    } catch (const char *message) {
        return message;
    } catch (...) {
        return "";
    }
}

// Answers the step with the exception that is being handled.
inline void raised() {
    const std::type_info *type = abi::__cxa_current_exception_type();
    std::string message = current_message();
    turnmark_key("raised");
    turnmark_json("{\"type\":");
    text(name_of(*type));
    turnmark_json(",\"message\":");
    text(message);
    const char *separator = ",\"bases\":[";
    for (; type; type = base_of(*type), separator = ",") {
        // A suite may name it with its namespace or without.
        std::string name = name_of(*type);
        turnmark_json(separator);
        text(name);
        turnmark_json(",");
        text(name.substr(name.rfind(':') + 1));
    }
    turnmark_json("]}");
}

// ---- Printing ----

// Sends `std::cout` straight through `stdout`, which is where a step's output is collected.
struct Output : std::streambuf {
    std::streamsize xsputn(const char *bytes, std::streamsize length) override {
        turnmark_print(bytes, static_cast<size_t>(length));
        return length;
    }
    int overflow(int character) override {
        char byte = static_cast<char>(character);
        if (character != traits_type::eof()) xsputn(&byte, 1);
        return traits_type::not_eof(character);
    }
};

inline void start() {
    static Output *output = new Output;
    std::cout.flush();
    std::cout.rdbuf(output);
}

}  // namespace turnmark
