//! Reads the workspace's source, and fails on a cycle between a crate's top-level modules or on an oversized crate.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    fs,
    path::{Path, PathBuf},
};

use proc_macro2::{TokenStream, TokenTree};
use syn::{
    Item, UseTree,
    visit::{self, Visit},
};
use walkdir::WalkDir;

/// The segments of a path, such as `["crate", "area", "Area"]`.
type Segments = Vec<String>;

/// What the source of one crate says about its top-level modules.
#[derive(Default)]
struct Modules {
    /// The module being read, counted from the crate's root.
    current: Segments,
    /// For each top-level module, the names that it takes from the crate's root.
    uses: BTreeMap<String, BTreeSet<String>>,
    /// For each top-level module, the names that it defines.
    defines: BTreeMap<String, BTreeSet<String>>,
    /// Each name that the root imports (`*` for a glob), and the module that it comes from.
    reexports: Vec<(String, String)>,
}

impl Modules {
    /// Each file's path is relative to `src/`.
    fn read(files: impl IntoIterator<Item = (PathBuf, String)>) -> Self {
        let mut modules = Self::default();
        for (path, text) in files {
            let file = syn::parse_file(&text).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
            modules.current = path.with_extension("").iter().map(|name| name.display().to_string()).collect();
            let is_nested = modules.current.len() > 1;
            modules
                .current
                .pop_if(|name| if is_nested { name == "mod" } else { name == "lib" || name == "main" });
            modules.visit_file(&file);
        }
        modules
    }

    /// The first segment of a path once it is made absolute. `None` if it has no `crate` or `super`.
    fn name_at_root(&self, path: &[String]) -> Option<String> {
        let supers = path.iter().take_while(|&segment| segment == "super").count();
        match path.first()?.as_str() {
            "crate" => path.get(1).cloned(),
            "super" if supers == self.current.len() => path.get(supers).cloned(),
            _ => None,
        }
    }

    fn note_use(&mut self, path: &[String]) {
        if let (Some(module), Some(name)) = (self.current.first(), self.name_at_root(path)) {
            self.uses.entry(module.clone()).or_default().insert(name);
        }
    }

    fn note_definition(&mut self, name: String) {
        if let Some(module) = self.current.first() {
            self.defines.entry(module.clone()).or_default().insert(name);
        }
    }

    fn read_use_tree(&mut self, prefix: &[String], tree: &UseTree) {
        let extended = |segment: String| [prefix, &[segment]].concat();
        let (last, name) = match tree {
            UseTree::Path(path) => return self.read_use_tree(&extended(path.ident.to_string()), &path.tree),
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.read_use_tree(prefix, tree));
            }
            UseTree::Name(name) => (name.ident.to_string(), name.ident.to_string()),
            UseTree::Rename(rename) => (rename.ident.to_string(), rename.rename.to_string()),
            UseTree::Glob(_) => ("*".to_owned(), "*".to_owned()),
        };
        let path = extended(last);
        self.note_use(&path);
        if self.current.is_empty() {
            let module = path.into_iter().find(|segment| segment != "crate" && segment != "self");
            self.reexports.extend(module.map(|module| (name, module)));
        }
    }

    /// The top-level modules that a name at the crate's root stands for. A glob stands for them all.
    fn owners(&self, name: &str) -> Vec<&str> {
        let defines = |module: &str| self.defines.get(module).is_some_and(|names| names.contains(name));
        let modules = self.uses.keys().filter(|&module| module == name || name == "*");
        let named = self.reexports.iter().filter(|(export, _)| export == name);
        let globbed = self.reexports.iter().filter(|(export, module)| export == "*" && defines(module));
        let owners: Vec<_> = modules.map(String::as_str).collect();
        if owners.is_empty() {
            named.chain(globbed).take(1).map(|(_, module)| module.as_str()).collect()
        } else {
            owners
        }
    }

    /// The shortest way from a module back to itself, with the name used at each step.
    fn cycle_through(&self, start: &str) -> Option<String> {
        let (mut queue, mut seen) = (VecDeque::from([(start, start.to_owned())]), BTreeSet::new());
        while let Some((module, trail)) = queue.pop_front() {
            for name in self.uses.get(module).filter(|_| module != "tests").into_iter().flatten() {
                for next in self.owners(name).into_iter().filter(|&next| next != module && seen.insert(next))
                {
                    let trail = format!("{trail} -> {next} ({name})");
                    if next == start {
                        return Some(trail);
                    }
                    queue.push_back((next, trail));
                }
            }
        }
        None
    }

    fn cycles(&self) -> Vec<String> {
        self.uses.keys().filter_map(|module| self.cycle_through(module)).collect()
    }
}

impl Visit<'_> for Modules {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Const(syn::ItemConst { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Fn(syn::ItemFn { sig: syn::Signature { ident, .. }, .. })
            | Item::Static(syn::ItemStatic { ident, .. })
            | Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Trait(syn::ItemTrait { ident, .. })
            | Item::Type(syn::ItemType { ident, .. }) => self.note_definition(ident.to_string()),
            // A call such as `index_ids! { CityId(u32); }` is taken to define the names that it is given.
            Item::Macro(call) if call.ident.is_none() => {
                call.mac.tokens.clone().into_iter().for_each(|token| self.note_definition(token.to_string()));
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        self.current.push(item.ident.to_string());
        visit::visit_item_mod(self, item);
        self.current.pop();
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.read_use_tree(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.note_use(&path.segments.iter().map(|segment| segment.ident.to_string()).collect::<Segments>());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        paths_in(call.tokens.clone()).iter().for_each(|path| self.note_use(path));
    }
}

/// Every run of names joined by `::` in a macro's tokens, which `syn` leaves unparsed.
fn paths_in(tokens: TokenStream) -> Vec<Segments> {
    let (mut paths, mut colons) = (Vec::<Segments>::new(), 0);
    for token in tokens {
        match (&token, paths.last_mut()) {
            (TokenTree::Ident(name), Some(path)) if colons == 2 => path.push(name.to_string()),
            (TokenTree::Ident(name), _) => paths.push(vec![name.to_string()]),
            (TokenTree::Group(group), _) => paths.extend(paths_in(group.stream())),
            _ => {}
        }
        colons =
            if matches!(token, TokenTree::Punct(mark) if mark.as_char() == ':') { colons + 1 } else { 0 };
    }
    paths
}

fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

fn crate_folders() -> impl Iterator<Item = PathBuf> {
    let members = fs::read_dir(workspace().join("crates")).unwrap().map(|entry| entry.unwrap().path());
    members.chain([workspace().to_owned()])
}

/// The path, relative to the folder, and the text of every Rust file under it.
fn rust_files(folder: PathBuf) -> impl Iterator<Item = (PathBuf, String)> {
    let paths = WalkDir::new(&folder).into_iter().flatten().map(|entry| entry.into_path());
    paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
        .map(move |path| (path.strip_prefix(&folder).unwrap().to_owned(), fs::read_to_string(&path).unwrap()))
}

fn count_lines(crate_folder: &Path) -> usize {
    let files = ["src", "tests", "benches", "examples"].map(|folder| rust_files(crate_folder.join(folder)));
    files.into_iter().flatten().map(|(_, text)| text.lines().count()).sum()
}

#[test]
fn no_crate_has_a_cycle_between_its_top_level_modules() {
    let mut report = String::new();
    for folder in crate_folders().map(|folder| folder.join("src")) {
        for cycle in Modules::read(rust_files(folder.clone())).cycles() {
            report += &format!("{}: {cycle}\n", folder.strip_prefix(workspace()).unwrap().display());
        }
    }
    assert!(report.is_empty(), "these modules depend on each other:\n{report}");
}

#[test]
fn no_library_holds_over_a_fifth_of_the_source() {
    let total: usize = crate_folders().map(|folder| count_lines(&folder)).sum();
    let libraries = crate_folders().filter(|folder| folder.join("src/lib.rs").exists());
    let sizes = libraries.map(|folder| (count_lines(&folder), folder));
    let oversized: Vec<_> = sizes.filter(|(lines, _)| 5 * lines > total).collect();
    assert!(oversized.is_empty(), "over a fifth of the workspace's {total} lines: {oversized:?}");
}

#[test]
fn a_planted_cycle_is_found_however_it_is_written() {
    let cycles_with = |path: &str, text: &str| {
        let files = [
            ("lib.rs", "pub use a::{A, B as Renamed}; pub use crate::a::*;"),
            ("a/mod.rs", "use super::{b, tests}; pub struct Globbed;"),
            (path, text),
        ];
        Modules::read(files.map(|(path, text)| (path.into(), text.to_owned()))).cycles()
    };
    assert_eq!(cycles_with("b.rs", "use crate::A;"), ["a -> b (b) -> a (A)", "b -> a (A) -> b (b)"]);
    for (path, text) in [
        ("b.rs", "use crate::{c::{C, D}, a::{self, A}};"),
        ("b.rs", "fn f(_: Vec<super::Renamed>) {}"),
        ("b.rs", "fn f() { assert!(g(S { field: crate::a::g() })); }"),
        ("b.rs", "mod inner { use super::super::Globbed; }"),
        ("b/inner.rs", "use super::super::*;"),
    ] {
        assert_eq!(cycles_with(path, text).len(), 2, "{path}: {text}");
    }
    for (path, text) in
        [("b/inner.rs", "use super::a;"), ("b.rs", "// crate::a"), ("tests.rs", "use crate::a;")]
    {
        assert!(cycles_with(path, text).is_empty(), "{path}: {text}");
    }
}
