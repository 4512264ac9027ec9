//! The rules, each shown by a short fight whose expected figures come from the rule.

mod reflect;
mod vectors;
