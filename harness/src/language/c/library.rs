//! Which header of the standard library declares a name.

const C_HEADERS: [(&str, &str); 10] = [
    ("stddef.h", "NULL size_t"),
    ("stdbool.h", "bool true false"),
    (
        "stdint.h",
        "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t",
    ),
    (
        "limits.h",
        "INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN LLONG_MAX LLONG_MIN",
    ),
    (
        "stdio.h",
        "FILE EOF stdin stdout stderr printf fprintf sprintf snprintf scanf sscanf puts putchar getchar fgets fputs fopen fclose",
    ),
    (
        "stdlib.h",
        "malloc calloc realloc free abs atoi atof atol strtol strtod qsort rand srand exit RAND_MAX EXIT_SUCCESS EXIT_FAILURE",
    ),
    (
        "string.h",
        "strlen strcmp strncmp strcpy strncpy strcat strchr strstr strtok strdup memcmp memcpy memset",
    ),
    (
        "math.h",
        "sqrt pow fabs floor ceil round sin cos tan log exp M_PI NAN INFINITY",
    ),
    (
        "ctype.h",
        "isalpha isdigit isspace isupper islower toupper tolower",
    ),
    ("assert.h", "assert"),
];

const CPP_HEADERS: [(&str, &str); 9] = [
    ("iostream", "cout cin cerr endl"),
    ("iomanip", "setw setprecision setfill"),
    ("string", "string getline to_string stoi"),
    ("vector", "vector"),
    ("map", "map"),
    ("set", "set"),
    ("memory", "unique_ptr shared_ptr make_unique make_shared"),
    ("algorithm", "sort reverse max_element min_element"),
    (
        "stdexcept",
        "runtime_error invalid_argument out_of_range logic_error",
    ),
];

pub fn c_header(name: &str) -> Option<&'static str> {
    find(&C_HEADERS, name)
}

pub fn cpp_header(name: &str) -> Option<&'static str> {
    find(&CPP_HEADERS, name)
}

fn find(headers: &[(&'static str, &str)], name: &str) -> Option<&'static str> {
    let declares = |names: &str| names.split(' ').any(|known| known == name);
    let (header, _) = headers.iter().find(|(_, names)| declares(names))?;
    Some(header)
}
