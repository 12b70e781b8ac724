//! No crate's modules use each other in a circle.
//!
//! A module uses the one that defines an item, whichever re-export it names. Modules are compared
//! with their siblings, each together with all that is inside it. A module and its own parts may
//! use each other, and tests may use anything.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Expr, Item, Token, UseTree};

use crate::support::repository;

/// The words of a path. That of a module starts at the root of its crate.
type Words = Vec<String>;

#[derive(Default)]
struct Module {
    defined: BTreeSet<String>,
    /// Each name that a `use` brings in, or `*`, with its path.
    imports: Vec<(String, Words)>,
    /// Every path that it names.
    paths: BTreeSet<Words>,
}

impl Module {
    fn import(&mut self, prefix: &[String], tree: &UseTree) {
        let with = |word: &syn::Ident| [prefix, &[word.to_string()]].concat();
        let (name, path) = match tree {
            UseTree::Path(it) => return self.import(&with(&it.ident), &it.tree),
            UseTree::Group(it) => return it.items.iter().for_each(|it| self.import(prefix, it)),
            UseTree::Glob(_) => ("*".into(), prefix.to_vec()),
            UseTree::Name(it) if it.ident == "self" => {
                (prefix[prefix.len() - 1].clone(), prefix.to_vec())
            }
            UseTree::Name(it) => (it.ident.to_string(), with(&it.ident)),
            UseTree::Rename(it) => (it.rename.to_string(), with(&it.ident)),
        };
        self.paths.insert(path.clone());
        self.imports.push((name, path));
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.import(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        // A single word is a variable, an item of this module, or else imported.
        if path.segments.len() > 1 {
            self.paths.insert(path.segments.iter().map(|it| it.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        arguments.iter().flatten().for_each(|argument| self.visit_expr(argument));
        self.visit_path(&call.path);
    }
}

#[derive(Default)]
struct Crate(BTreeMap<Words, Module>);

impl Crate {
    /// Reads the module at `place` and those inside it. Their files are in `directory`.
    fn read(&mut self, place: Words, items: &[Item], directory: &Path) {
        let mut module = Module::default();
        for item in items {
            let Item::Mod(inner) = item else {
                module.defined.extend(name(item).map(ToString::to_string));
                module.visit_item(item);
                continue;
            };
            let mut conditions = inner.attrs.iter().filter_map(|it| it.meta.require_list().ok());
            if conditions.any(|it| it.path.is_ident("cfg") && it.tokens.to_string() == "test") {
                continue;
            }
            let name = inner.ident.to_string();
            let directory = directory.join(&name);
            let inline = inner.content.as_ref().map(|(_, items)| items.clone());
            let items = inline.unwrap_or_else(|| parse(&directory.with_extension("rs")));
            self.read([&place[..], &[name]].concat(), &items, &directory);
        }
        self.0.insert(place, module);
    }

    /// The modules that define what `path` means at `place`. With `cfg` there may be several, and
    /// for another crate's item there are none. `trail` has the imports that are being followed.
    fn definers(&self, place: &[String], path: &[String], trail: &[Words]) -> Vec<Words> {
        let Some((word, rest)) = path.split_first() else { return vec![place.to_vec()] };
        let (module, inner) = (&self.0[place], [place, &path[..1]].concat());
        match word.as_str() {
            "crate" => self.definers(&[], rest, trail),
            "self" => self.definers(place, rest, trail),
            "super" => self.definers(&place[..place.len() - 1], rest, trail),
            _ if self.0.contains_key(&inner) => self.definers(&inner, rest, trail),
            _ if module.defined.contains(word) => vec![place.to_vec()],
            _ if trail.contains(&inner) => Vec::new(),
            _ => {
                let named = |word: &str| {
                    let imports = module.imports.iter().filter(|(name, _)| name == word);
                    imports.map(|(_, path)| path).collect::<Vec<_>>()
                };
                let (imports, rest) =
                    if named(word).is_empty() { (named("*"), path) } else { (named(word), rest) };
                let trail = [trail, &[inner]].concat();
                let follow =
                    |import: &Words| self.definers(place, &[import, rest].concat(), &trail);
                imports.into_iter().flat_map(follow).collect()
            }
        }
    }

    /// For each use of a sibling that lies on a circle, a line with an example of it.
    fn circles(&self) -> Vec<String> {
        let mut uses = BTreeMap::new();
        for (user, module) in &self.0 {
            for path in &module.paths {
                for definer in self.definers(user, path, &[]) {
                    if let Some(fork) = user.iter().zip(&definer).position(|(a, b)| a != b) {
                        let siblings = (user[..=fork].join("::"), definer[..=fork].join("::"));
                        uses.insert(siblings, (user.join("::"), path.join("::")));
                    }
                }
            }
        }
        let leads_back = |(from, to): &(String, String)| {
            let (mut seen, mut open) = (BTreeSet::new(), vec![to]);
            while let Some(module) = open.pop() {
                let used = uses.keys().filter(|it| it.0 == *module).map(|it| &it.1);
                open.extend(used.filter(|&it| seen.insert(it)));
            }
            seen.contains(from)
        };
        let on_circles = uses.iter().filter(|(siblings, _)| leads_back(siblings));
        on_circles.map(|((_, to), (user, path))| format!("{user} uses {to}: {path}")).collect()
    }
}

fn name(item: &Item) -> Option<&syn::Ident> {
    match item {
        Item::Const(it) => Some(&it.ident),
        Item::Enum(it) => Some(&it.ident),
        Item::Fn(it) => Some(&it.sig.ident),
        Item::Macro(it) => it.ident.as_ref(),
        Item::Static(it) => Some(&it.ident),
        Item::Struct(it) => Some(&it.ident),
        Item::Trait(it) => Some(&it.ident),
        Item::Type(it) => Some(&it.ident),
        _ => None,
    }
}

fn parse(file: &Path) -> Vec<Item> {
    syn::parse_file(&fs::read_to_string(file).unwrap()).unwrap().items
}

fn circles(root: &[Item], directory: &Path) -> Vec<String> {
    let mut modules = Crate::default();
    modules.read(Vec::new(), root, directory);
    modules.circles()
}

#[test]
fn no_crate_has_a_circle() {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(repository("crates")).unwrap() {
        let source = entry.unwrap().path().canonicalize().unwrap().join("src");
        // This crate is one example, and has no modules.
        if source.ends_with("bindgen/src") {
            continue;
        }
        let root =
            ["lib.rs", "main.rs"].map(|it| source.join(it)).into_iter().find(|it| it.exists());
        found.insert(source.clone(), circles(&parse(&root.unwrap()), &source));
    }
    assert!(found.len() > 1 && found.values().all(Vec::is_empty), "{found:#?}");
}

#[test]
fn a_circle_is_found_through_renames_globs_and_macros() {
    let circles_with = |body: &str| {
        let source = format!(
            "pub use a::*;
             pub use b::B as Other;
             mod a {{ pub use self::inner::A; mod inner {{ use crate::Other; pub struct A; }} }}
             mod b {{ pub struct B; {body} }}"
        );
        circles(&syn::parse_file(&source).unwrap().items, Path::new(""))
    };
    let expected = ["a::inner uses b: crate::Other", "b uses a: super::A"];
    assert_eq!(circles_with("use super::A;"), expected);
    assert_eq!(circles_with("fn f() { assert!(super::A == 0); }"), expected);
    assert_eq!(circles_with("#[cfg(test)] mod tests { use crate::A; }"), [""; 0]);
}
