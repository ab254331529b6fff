"""`jobcrawl service`."""

from shlex import quote

from jobcrawl.app.operating.rules.units import HOME
from jobcrawl.app.operating.service import installing
from jobcrawl.app.terminal import new_app, new_group

app = new_app()
service_app = new_group(app, "service")


@service_app.command()
def install() -> None:
    """Start `jobcrawl up` now and from now on, with this shell's JOBCRAWL_* settings.

    Run it again to change a setting, or to restart after an upgrade. As root it installs a
    service of the whole system, which runs as the owner of JOBCRAWL_HOME.
    """
    service, file, settings_file, notes = installing.install()
    print(f"Installed {file}, and started it{f' as {service.user}' if service.user else ''}.")
    print(f"Its settings, in {settings_file}: {', '.join(service.settings)}")
    print(*notes, sep="\n")
    sudo = f"sudo -u {quote(service.user)} " if service.user else ""
    home, python = quote(service.settings[HOME]), quote(service.python)
    print(f"To sign in, run: {sudo}{HOME}={home} {python} -P -m jobcrawl token --link")


@service_app.command()
def remove() -> None:
    """Stop the service, and delete it with its settings. Your data stays."""
    if files := installing.remove():
        print(f"Stopped the service and deleted {' and '.join(map(str, files))}. Your data stays.")
    else:
        print("No service is installed for this account.")
