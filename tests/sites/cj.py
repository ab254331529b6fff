from tests.sites._groups import closes, page_of, serving

SOURCE = {"slug": "cj"}


def row(job):
    return {
        **{"zz_jo_num": str(job.id), "gubun": "2", "zz_title": job.title, "compnm": job.company},
        **{"zz_end_dt_str": closes(job, "%Y.%m.%d"), "zz_end_hh": "17", "zz_end_mi": "00"},
        **{"zz_till_hire": "N" if job.deadline else "Y", "zz_close_yn": "N"},
        **{"location_cd_nm": job.location, "zz_target_1": "B"},
    }


def detail(job):
    return f'<ul class="detail-list"><li>{job.body}</li></ul>'


def site(jobs, total=None):
    def listing(hit):
        listed = page_of(jobs, hit.query["pageVal"], hit.query["pageIndex"])
        rows = [row(job) | {"tot_cnt": total or len(jobs)} for job in listed]
        return {"ErrorCode": 0, "ds_newRecruitList": rows}

    return serving("recruit.cj.net", "/searchNewGonggoList.fo", listing, jobs, detail)
