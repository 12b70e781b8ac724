//! A plan in words.

use chomp::{Plan, SweepPlan};
use chomp_batch::{Bytes, Seconds};
use serde_json::json;

use crate::facts::Facts;

pub fn facts(plan: &Plan) -> Facts {
    let mut facts = Facts::of(plan);
    let positions = facts.keys["positions"].as_str().unwrap_or_default().to_owned();
    let time = Seconds(plan.seconds);
    let (at_most, time) = match plan.open_ended {
        true => ("at most ", format!("unknown; about {time} if it searches to its limit")),
        false => ("", format!("about {time}")),
    };
    facts.line("job", &plan.job);
    plan.theorem.iter().for_each(|theorem| facts.line("answered by", theorem));
    facts.line("positions", format!("{at_most}{positions}"));
    // Where a theorem answers, only JSON keeps the keys of the sweep.
    if let (Some(sweep), None) = (&plan.sweep, plan.theorem) {
        describe_sweep(&mut facts, sweep);
    }
    let (memory, limit) = (Bytes(plan.memory), Bytes(plan.memory_limit));
    facts.line("memory", format!("{memory} a worker, of {limit}"));
    facts.line("time", time);
    describe_fit(&mut facts, plan.fits, plan.fewest_workers, &plan.warnings);
    facts
}

/// The plan of a job that is refused from a lower bound or a limit.
pub fn too_large(message: String, log10_positions: Option<f64>, log10_bytes: Option<f64>) -> Facts {
    let warnings = [message];
    let mut facts = Facts::of(json!({
        "log10_positions": log10_positions,
        "log10_memory_bytes": log10_bytes,
        "fits": false,
        "fewest_workers": null,
        "warnings": warnings,
    }));
    let at_least = |log10: f64| format!("at least 10^{}", log10.floor());
    log10_positions.into_iter().for_each(|log10| facts.line("positions", at_least(log10)));
    log10_bytes.into_iter().for_each(|log10| facts.line("memory", at_least(log10) + " bytes"));
    describe_fit(&mut facts, false, None, &warnings);
    facts
}

fn describe_sweep(facts: &mut Facts, sweep: &SweepPlan) {
    let method = [
        Some(sweep.method.to_string()),
        sweep.cut.map(|cut| format!("cut {cut}")),
        sweep.transposed.then(|| "transposed".into()),
        sweep.symmetric.then(|| "with symmetry".into()),
    ];
    facts.line("method", Vec::from_iter(method.into_iter().flatten()).join(", "));
    facts.line("route", sweep.route);
    facts.line("passes", sweep.passes);
    match sweep.workers_per_node {
        1 => facts.line("workers", sweep.workers),
        per_node => facts.line("workers", format!("{}, {per_node} a node", sweep.workers)),
    }
    facts.line("groups", sweep.groups);
    facts.line("threads", format!("{} a worker", sweep.threads));
    let (disk, least) = (Bytes(sweep.disk), Bytes(sweep.least_disk));
    facts.line("disk", format!("{disk} for checkpoints; {least} for finished passes alone"));
    let (all, between) = (Bytes(sweep.exchanged), Bytes(sweep.between_nodes));
    match sweep.workers_per_node > 1 && sweep.exchanged > 0.0 {
        true => facts.line("exchanged", format!("{all}, of which {between} between nodes")),
        false => facts.line("exchanged", all),
    }
    if sweep.network_seconds > 0.0 {
        let (busy, computing) = (Seconds(sweep.network_seconds), Seconds(sweep.computing_seconds));
        facts.line("network", format!("busy for {busy}, beside {computing} of computing"));
    }
    facts.line("load balance", format!("{:.0}%", 100.0 * sweep.balance));
}

fn describe_fit(facts: &mut Facts, fits: bool, fewest_workers: Option<usize>, warnings: &[String]) {
    facts.line("fits", if fits { "yes" } else { "no" });
    let fewest = fewest_workers.map_or("no number is enough".into(), |workers| workers.to_string());
    facts.line("fewest workers", fewest);
    warnings.iter().for_each(|warning| facts.line("warning", warning));
}
