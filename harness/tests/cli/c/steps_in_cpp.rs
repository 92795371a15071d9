//! Steps in C++.

use super::Marked;
use crate::desk::Desk;

const HEADER: &str = r#"#include <map>
#include <ostream>
#include <set>
#include <stdexcept>
#include <vector>
struct Overdrawn : std::runtime_error { using std::runtime_error::runtime_error; };
class Account {
    int balance;
public:
    explicit Account(int start);
    void pay(Account &other, int amount);
    int total() const { return balance; }
    friend std::ostream &operator<<(std::ostream &out, const Account &a) { return out << '$' << a.balance; }
};"#;

const SOURCE: &str = r#"#include <iostream>
#include "bank.hpp"
using namespace std;
Account::Account(int start) : balance(start) { if (start < 0) throw invalid_argument("negative"); }
void Account::pay(Account &other, int amount) {
    if (amount > balance) throw Overdrawn("not enough");
    balance -= amount; other.balance += amount;
}
map<string, int> lengths(const vector<string> &words) { map<string, int> all; for (auto &w : words) all[w] = w.size(); return all; }
vector<int> doubled(vector<int> &items) { for (int &item : items) item *= 2; return items; }
template <class T> T larger(T a, T b) { return a < b ? b : a; }
void greet(string name, char mark = '!') { cout << "Hi " << name << mark << endl; }
"#;

#[test]
fn classes_containers_and_exceptions() {
    let question = r#"program = "bank"
[[case]]
name = "right"
steps = [
  { do = "Account a(5), b(0); a.pay(b, 2);" },
  { eval = "b", shows = "$2", type = "Account" },
  { do = "a.pay(b, 9);", raises = "runtime_error", message = "not enough" },
  { do = "Account c(-1);", raises = "std::invalid_argument" },
  { eval = "a.total()", returns = 3 },
  { call = "lengths", args = [["a", "bc"]], returns = { a = 1, bc = 2 } },
  { call = "doubled", args = [[1, 2]], returns = [2, 4], type = "vector<int>" },
  { call = "larger", args = ["b", "a"], returns = "b", type = "string" },
  { call = "greet", args = ["Al", "?"], stdout = "Hi Al?" },
  { eval = "set<int>{2, 1}", returns = [2, 1], type = "set" },
  { eval = "make_pair('x', vector<bool>{true})", returns = ["x", [true]] },
  { new = "Account", args = [4] },
  { get = "balance", returns = 4, private = true },
  { set = "balance", value = 6 },
  { call = "total", returns = 6 },
]
[[case]]
name = "wrong"
steps = [{ do = "Account a(5);" }, { eval = "a.totl()", returns = 5 }]
"#;
    let desk = Desk::new()
        .file("suite/q.toml", question)
        .file("work/bank.hpp", HEADER)
        .file("work/bank.cpp", SOURCE);
    Marked::of(&desk)
        .expect(
            "wrong",
            "build_failed",
            &["nothing called `totl`", "`total`"],
        )
        .expect_the_rest_to_pass();
}
