//! Panics on one worker, which no input of the program brings about. The test starts itself under
//! mpirun, and there plays a worker.

use std::process::Command;

use super::*;

const PLACE: &str = "CHOMP_TEST_PANICS";

/// The second worker panics at `place`, while the others wait for it.
fn play(place: &str, world: &World) -> u8 {
    let me = world.team.me();
    let panic_here = || assert!(me != 1, "this worker is broken on purpose");
    match place {
        "main" => panic_here(),
        "exchange" => {
            let mut team = world.team.split(0);
            team.send((me + 1) % 3, 0, chomp_engine::Message::zeroed(1 << 20));
            panic_here();
            while team.receive(1).is_none() {}
        }
        _ => {
            let toy = Arc::new(Toy { fatal: Some(1), ..Toy::new(3) });
            let recipes = Recipes { job: &|_| Ok(toy.clone()), family };
            let (resources, options) = (resources(3, 1, 1e9), Options::default());
            let ran = crate::run(world, &resources, &options, &label(), recipes, &mut drop);
            return matches!(ran, Err(Error::Failed(_))).into();
        }
    }
    world.team.any(0)
}

#[test]
fn a_panic_on_one_worker_ends_them_all_with_its_message() {
    if let Ok(place) = std::env::var(PLACE) {
        std::process::exit(crate::launch(|world| play(&place, world)).into());
    }
    let scratch = tempfile::tempdir().unwrap();
    for place in ["main", "exchange", "lane"] {
        let ended = Command::new("mpirun")
            .args(["--timeout", "120", "--oversubscribe", "--bind-to", "none", "-np", "3"])
            .arg(std::env::current_exe().unwrap())
            .args(["--nocapture", "a_panic_on_one_worker"])
            .env(PLACE, place)
            .env("OMPI_MCA_btl_vader_backing_directory", scratch.path())
            .envs([
                ("OMPI_ALLOW_RUN_AS_ROOT", "1"),
                ("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"),
                ("OMPI_MCA_oob_tcp_if_include", "lo"),
                ("OMPI_MCA_btl_tcp_if_include", "lo"),
                ("OMPI_MCA_pml", "ob1"),
                ("OMPI_MCA_odls_base_sigkill_timeout", "0"),
            ])
            .output()
            .unwrap();
        let log = String::from_utf8_lossy(&ended.stderr);
        assert!(ended.status.code() == Some(1) && log.contains("on purpose"), "{place}: {log}");
    }
}
